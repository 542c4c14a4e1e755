// Random choices, drawn from fast-check's generator.

/** Thrown where there is nothing to choose from, so that `Dice.attempt` tries something else. */
export const DEAD_END = Symbol("dead end");

export function need(condition) {
  if (!condition) throw DEAD_END;
  return condition;
}

export class Dice {
  constructor(private readonly random) {}

  below(count) {
    return this.random.nextInt(0, count - 1);
  }

  chance(probability) {
    return this.below(1000) < probability * 1000;
  }

  pick(items) {
    return items[this.below(need(items.length))];
  }

  /** The result of one of the `[weight, action]` options that meets no dead end. */
  attempt(options) {
    const open = options.filter(([weight]) => weight > 0);
    for (;;) {
      let rest = this.below(need(open.reduce((sum, [weight]) => sum + weight, 0)));
      const index = open.findIndex(([weight]) => {
        rest -= weight;
        return rest < 0;
      });
      try {
        return open.splice(index, 1)[0][1]();
      } catch (error) {
        if (error !== DEAD_END) throw error;
      }
    }
  }
}
