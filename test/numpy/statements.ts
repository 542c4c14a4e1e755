// Random statements and functions, aimed at what the optimiser does: fusing, updating in place, joining loops,
// making views and hoisting bounds checks.
import { ZEROS } from "./batches.ts";
import { isFloat } from "./elements.ts";
import { ARITHMETIC, Expressions, partOf, show, wholeOf } from "./expressions.ts";
import { Idioms } from "./idioms.ts";
import { Scope, sizeOf, typeName } from "./scope.ts";
import { block, lines, same, twin } from "./twins.ts";
import { Windows } from "./windows.ts";

export class Statements {
  /** `nesting` counts the calls that lead here. */
  constructor(program, nesting = 0) {
    this.program = program;
    this.nesting = nesting;
    this.dice = program.dice;
    this.scope = new Scope(program);
    this.expressions = new Expressions(this.scope, (type, shape) => this.call(type, shape, false));
    this.idioms = new Idioms(this);
    this.windows = new Windows(this);
  }

  /** In a block that may run again or not at all, every variable keeps its shape. */
  sequence(least, most, depth, keepsShapes = true) {
    return this.dice.several(least, most, () => this.statement(depth, keepsShapes));
  }

  statement(depth, keepsShapes) {
    const { dice, scope } = this;
    const target = dice.pick(scope.variables.filter(({ isMutable }) => isMutable));
    if (!target) return twin("", "pass");
    const { name, type, shape } = target;
    this.expressions.favourite = target;
    const nested = depth > 0 ? 2 : 0;
    return dice.weighted([
      [5, () => this.assign(target, this.value(type, shape))],
      [3, () => this.update(target)],
      [8, () => this.storeSlice(target)],
      [2, () => this.storeElement(target)],
      [3, () => this.define(type, dice.chance(0.6) ? shape : this.partShape(shape))],
      [2, () => this.assign(target, this.call(type, shape, true))],
      [1, () => this.swap(target)],
      [1, () => !this.program.isQuiet && this.showVariable(dice.pick(scope.variables))],
      [!keepsShapes && !name.ndy.includes("["), () => this.resize(target)],
      [nested, () => this.repeat(target, depth)],
      [nested * 2, () => this.indexLoops(target)],
      [nested / 2, () => this.parallelLoop(target)],
      [nested * 2, () => this.idioms.chain(target)],
      [nested, () => this.idioms.stencil(target)],
      [nested, () => this.idioms.summaries(target)],
      [nested, () => this.idioms.normalize(target)],
      [nested, () => this.idioms.boundaries(target)],
      [nested, () => this.idioms.generator(target)],
      [nested / 2, () => this.branch(depth)],
      [nested, () => this.borrow(target, depth)],
      [nested * (this.program.prefersWindows ? 20 : 2), () => this.windows.statement(target, depth)],
      [2, () => !this.program.isQuiet && this.windows.storeChosen(target)],
    ]);
  }

  value(type, shape) {
    return this.expressions.make(type, shape, this.dice.pick([0, 1, 1, 1, 2, 2]));
  }

  body(make) {
    return this.scope.within((variables) => variables, make);
  }

  showVariable(variable) {
    const pattern = `show${isFloat(variable.type) ? "Floats" : ""}(&$0)`;
    return twin(pattern, `show($0, "${variable.type}")`, wholeOf(variable));
  }

  assign({ name }, value) {
    return value && twin("$0 <- $1", "$0.set($1)", name, value);
  }

  resize(target) {
    const shape = this.dice.chance(0.5) ? target.shape.toReversed() : target.shape.map((n) => Math.max(n - 1, 0));
    const statement = this.assign(target, this.value(target.type, shape));
    target.shape = shape;
    return statement;
  }

  /** An operator for `+=` and its kin, and a right side for it. */
  compound(type, shape) {
    const operator = this.dice.pick([..."+++--*/"]);
    const value = this.value(type, this.dice.chance(0.7) ? shape : shape.slice(this.dice.below(shape.length + 1)));
    return [operator, this.expressions.rightSide(operator, type, value)];
  }

  update({ name, type, shape }) {
    if (type === "bool") return undefined;
    const [operator, value] = this.compound(type, shape);
    return twin(`$0 ${operator}= $1`, `e = $1; $0.set(${ARITHMETIC[operator]}($0.v, e))`, name, value);
  }

  partShape(shape) {
    const part = shape.map((extent) => Math.max(extent - this.dice.pick([0, 0, 1, 1, 2, extent >> 1]), 0));
    return part.length > 1 && this.dice.chance(0.35) ? part.toSpliced(this.dice.below(part.length), 1) : part;
  }

  storeSlice(target) {
    const shape = this.partShape(target.shape);
    return this.store(target, this.scope.cut(target.shape, shape), shape);
  }

  storeElement(target) {
    return this.store(target, this.scope.cut(target.shape, []), []);
  }

  store({ name, type }, indices, shape) {
    if (!indices) return undefined;
    if (type !== "bool" && this.dice.chance(0.35)) {
      const [operator, value] = this.compound(type, shape);
      return twin(`$0[$1] ${operator}= $2`, `store($2, $0, np.s_[$1,], ${ARITHMETIC[operator]})`, name, indices, value);
    }
    const squeezed = shape.filter((extent) => extent !== 1);
    const alike = squeezed.length < 8 ? squeezed.toSpliced(this.dice.below(squeezed.length + 1), 0, 1) : shape;
    const source =
      shape.length > 0
        ? this.dice.pick([...Array(8).fill(shape), [], alike, ...this.expressions.broadcasting(shape, 2)])
        : [];
    return twin("$0[$1] <- $2", "store($2, $0, np.s_[$1,])", name, indices, this.value(type, source));
  }

  define(type, shape, value = this.value(type, shape), isMutable = this.dice.chance(0.6)) {
    const owner = this.program.fresh("t");
    this.scope.variables.push({ name: same(owner), type, shape, owner, isMutable });
    // `let x = @w` would be a view, and no value of its own.
    const own = /^\(*@\w+\)*$/.test(value.ndy) ? "copy($1)" : "$1";
    return twin(`let ${isMutable ? "mut " : ""}$0 = ${own}`, "$0 = Place($1)", owner, value);
  }

  /** Another variable that could stand in for this one. */
  partner({ owner, type, shape }) {
    const fits = (other) =>
      other.isMutable && other.owner !== owner && `${other.type}${other.shape}` === `${type}${shape}`;
    return this.dice.pick(this.scope.variables.filter(fits));
  }

  swap(target) {
    const other = this.partner(target);
    return other && twin("swap(&mut $0, &mut $1)", "swap($0, $1)", target.name, other.name);
  }

  condition() {
    const counter = this.dice.pick(this.scope.counters);
    if (counter) return same(`${counter.name} % ${this.dice.pick([2, 3])} == ${this.dice.below(2)}`);
    return same(`z${this.dice.below(3)} == ${this.dice.below(2)}`);
  }

  branch(depth) {
    const arm = () => lines([twin("", "pass"), ...this.body(() => this.sequence(1, 2, depth - 1))], "  ");
    return twin("if($0) {$1\n} else {$2\n}", "if $0:\n$1\nelse:\n$2", this.condition(), arm(), arm());
  }

  /** A loop whose counter stays below `limit`, if no number slips. */
  loop(limit, makeBody) {
    const { dice, scope } = this;
    const [name, first, step] = [
      this.program.fresh("n"),
      dice.pick([0, 0, 1]),
      dice.pick([1, 1, 1, 1, 2, 3, -1, -1, -2]),
    ];
    const [from, to] = (step > 0 ? [first, limit] : [limit - 1, first - 1]).map((bound) => scope.number(bound));
    const stride = dice.chance(scope.program.hidden / 3) ? `(z0 + ${step})` : step;
    const head = twin(
      `for($0 from $1 to $2${stride === 1 ? "" : " step $3"})`,
      "for $0 in range($1, $2, $3)",
      name,
      from,
      to,
      stride,
    );
    scope.counters.push({ name, last: Math.max(limit - 1, 0) });
    const statements = this.body(makeBody);
    scope.counters.pop();
    return block(head, statements);
  }

  repeat({ shape }, depth) {
    const limit = Math.min(this.dice.pick([2, 3, shape[0], shape[0] - 1]), this.program.isLarge ? 2 : 6);
    return this.loop(limit, () => this.sequence(1, 3, depth - 1));
  }

  indexLoops(target, axis = 0) {
    const { dice, scope } = this;
    if (sizeOf(target.shape) > 2000 || target.shape.length > 3) return undefined;
    const limit = target.shape[axis] - dice.pick([0, 0, 1, 2]);
    return this.loop(limit, () => {
      if (axis + 1 < target.shape.length && dice.chance(0.8)) return [this.indexLoops(target, axis + 1)];
      // Now and then the indices are chosen as if the loop were shorter, so that its last iteration panics.
      if (dice.chance(0.08)) scope.counters.at(-1).last = Math.max(limit - 2, 0);
      const written = () => dice.pick([target, this.partner(target) ?? target]);
      const shown = () => scope.cut(target.shape, []);
      return dice.several(1, 3, () =>
        dice.weighted([
          [8, () => this.storeElement(written())],
          [1, () => !this.program.isQuiet && same("print($0)", scope.counters.at(-1).name)],
          [
            1,
            () =>
              ((indices) => indices && !this.program.isQuiet && show(target.type, [], partOf(target, indices)))(
                shown(),
              ),
          ],
          [1, () => block(twin("if($0)", "if $0", this.condition()), [this.storeElement(written()) ?? same("break")])],
          [1, () => block(twin("if($0)", "if $0", this.condition()), [same(dice.pick(["continue", "break"]))])],
        ]),
      );
    });
  }

  /** Each iteration works on tensors of its own, writes one slice of the target, and adds to a sum. */
  parallelLoop(target) {
    const { dice, scope, program } = this;
    const { type, shape } = target;
    const axis = dice.below(shape.length);
    // Which iteration panics first is open.
    if (program.slips > 0 || program.isQuiet || shape[axis] > 400) return undefined;
    // A tensor at one position of a `vec` may not be written.
    if (target.name.ndy.includes("[")) return undefined;
    const [name, total, row] = [program.fresh("n"), program.fresh("total"), shape.toSpliced(axis, 1)];
    const indices = shape.map((_, at) => same(at === axis ? name : ":"));
    const readable = (variables) =>
      variables.filter(({ owner }) => owner !== target.owner).map((own) => ({ ...own, isMutable: false }));
    program.isQuiet = scope.isShared = true;
    scope.counters.push({ name, last: Math.max(shape[axis] - 1, 0) });
    const statements = scope.within(readable, () => [
      ...(row.length > 0 ? [this.define(type, row, partOf(target, indices)), ...this.sequence(0, 2, 1)] : []),
      this.store(target, indices, row),
      same("$0 += $1", total, twin("$0", "i64($0)", this.expressions.make("i64", [], 1))),
    ]);
    scope.counters.pop();
    program.isQuiet = scope.isShared = false;
    const head = twin("attr[Parallel] for($0 from 0 to $1)", "for $0 in range($1)", name, scope.number(shape[axis]));
    return lines([twin("let mut $0 = 0i64", "$0 = i64(0)", total), block(head, statements), same("print($0)", total)]);
  }

  borrow(target, depth) {
    const { dice } = this;
    const [owner, isMutable] = [this.program.fresh("r"), dice.chance(0.7)];
    const other = dice.chance(0.4) ? this.partner(target) : undefined;
    const sign = isMutable ? "&mut " : "&";
    const taken = other
      ? twin(`if($2) { ${sign}$0 } else { ${sign}$1 }`, "$0 if $2 else $1", target.name, other.name, this.condition())
      : twin(`${sign}$0`, "$0", target.name);
    const isLent = (variable) => variable.owner === target.owner || variable.owner === other?.owner;
    const statements = this.scope.within(
      (variables) => [
        ...variables.flatMap((own) => (!isLent(own) ? [own] : isMutable ? [] : [{ ...own, isMutable: false }])),
        { ...target, name: twin(`(@${owner})`, owner), owner, isMutable },
      ],
      () => this.sequence(1, 3, depth - 1),
    );
    return block(twin("", "if True"), [twin("let $0 = $1", "$0 = $1", owner, taken), ...statements]);
  }

  /** A call of a new function. It takes values, often rows, and then borrows, mutable ones if `mayLend`. */
  call(type, shape, mayLend) {
    const { dice, scope, program } = this;
    if (this.nesting > 1) return undefined;
    const callee = new Statements(program, this.nesting + 1);
    const parameter = (pattern, own, isMutable, argument) => {
      const owner = program.fresh("p");
      const name = twin(pattern.includes("&") ? `(@${owner})` : owner, owner);
      callee.scope.variables.push({ name, type: own.type, shape: own.shape, owner, isMutable });
      return { owner, argument, declared: twin(`${pattern}$0 : $1`, "$0", owner, typeName(own.type, own.shape)) };
    };
    const parameters = dice.several(1, 2, () => {
      const whole = this.expressions.familiarShape();
      const own = dice.pick([shape.length > 0 ? shape : whole, whole, whole.length > 1 ? whole.slice(1) : whole]);
      const [isMutable, value] = [dice.chance(0.4), this.expressions.make(type, own, dice.pick([0, 0, 1]))];
      return parameter(isMutable ? "mut " : "", { type, shape: own }, isMutable, twin("$0", "Place($0)", value));
    });
    const lent = dice.chance(0.6) && dice.pick(scope.variables);
    if (lent) {
      const isMutable = mayLend && lent.isMutable;
      const argument = twin(isMutable ? "&mut $0" : "&$0", "$0", lent.name);
      parameters.push(parameter(isMutable ? "mut& " : "&", lent, isMutable, argument));
    }
    const name = program.fresh("f_");
    const statements = callee.sequence(0, 2, this.nesting === 0 ? 1 : 0);
    const result = twin("return $0", "return np.array($0)", callee.value(type, shape));
    // A function that calls itself is not inlined.
    const again = `if(z0 > 0) { print(${name}(z0 - 1, z1, z2, ${parameters.map(({ owner }) => owner).join(", ")})) }`;
    const head = twin(
      `fun $0(${ZEROS}, $1) -> $2`,
      "def $0($1)",
      name,
      parameters.map(({ declared }) => declared),
      typeName(type, shape),
    );
    const opening = dice.chance(0.4) ? [twin(again, "")] : [];
    program.items.push(block(head, [...opening, ...callee.scope.prologue(), ...statements, result]));
    return twin(
      "$0(z0, z1, z2, $1)",
      "$0($1)",
      name,
      parameters.map(({ argument }) => argument),
    );
  }
}
