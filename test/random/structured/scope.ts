// What a point of a structured program may still use, so that programs are sound as they are written.

export class Scope {
  /** From each SSA value that is not yet consumed to its type. */
  values = new Map();
  variables = new Set();
  /** The variables that hold a value on every path. */
  filled = new Set();
  /** From each usable borrow to the variables that it may point to. */
  borrows = new Map();
  /** The values and variables that an enclosing op needs unchanged. */
  pinned = new Set();

  fork() {
    return Object.assign(new Scope(), structuredClone({ ...this }));
  }

  /** Forgets the borrows of a variable that changes. */
  disturb(variable) {
    for (const [borrow, owners] of this.borrows) if (owners.includes(variable)) this.borrows.delete(borrow);
  }

  /** Keeps only what the others have too. */
  meet(...others) {
    for (const key of ["values", "variables", "filled", "borrows"])
      for (const name of this[key].keys()) if (others.some((other) => !other[key].has(name))) this[key].delete(name);
    return this;
  }

  unpinned(names) {
    return [...names].filter((name) => !this.pinned.has(name));
  }

  valuesOf(type) {
    return [...this.values.keys()].filter((name) => this.values.get(name) === type);
  }
}
