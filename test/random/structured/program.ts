// Writes one random MLIR function with nested scf and owned values, and no drops. Every one should be accepted.
import { randomStream } from "../../fuzz/mutations.ts";
import { Dice } from "../dice.ts";
import { Scope } from "./scope.ts";

const [NOISY, REF, ROW] = ["!noisy", "!ref", "!row"];
const MAX_DEPTH = 4;

export const FEATURES = [
  ...["if", "if without else", "for", "while", "index_switch", "execute_region", "cf.switch", "cf.cond_br"],
  ...["back edge", "nested three deep", "multi-result call", "owned iter_args", "owned result", "borrow passed on"],
  ...["tensor passed on", "push", "move", "copy", "assign", "assign through a borrow", "borrow", "left unused"],
  ...["outer value consumed", "outer variable moved", "refilled in a loop", "constant choice"],
];

const typed = (names, types) => (names.length > 0 ? `${names.join(", ")} : ${types.join(", ")}` : "");
const parameters = (names, types) => names.map((name, index) => `${name}: ${types[index]}`).join(", ");
const bindings = (names, values) => names.map((name, index) => `${name} = ${values[index]}`).join(", ");
const arrow = (types) => (types.length > 0 ? ` -> (${types.join(", ")})` : "");

class Writer {
  lines = [];
  features = new Set();
  depth = 0;
  /** From each name to the depth of the region that defines it. */
  depths = new Map();

  constructor(dice, budget) {
    this.dice = dice;
    this.budget = budget;
  }

  fresh(sigil = "%") {
    const name = `${sigil}v${this.depths.size}`;
    this.depths.set(name, this.depth);
    return name;
  }

  line(text) {
    this.lines.push("  ".repeat(this.depth + 1) + text);
  }

  value(text) {
    const name = this.fresh();
    this.line(`${name} = ${text}`);
    return name;
  }

  note(feature, isPresent = true) {
    if (isPresent) this.features.add(feature);
  }

  /** Writes an op's first line, with its results named in either of MLIR's two ways. */
  open(types, text) {
    const group = types.length > 1 && this.dice.chance(0.5) && this.fresh();
    const names = types.map((_, index) => (group ? `${group}#${index}` : this.fresh()));
    for (const name of names) this.depths.set(name, this.depth);
    this.line(types.length > 0 ? `${group ? `${group}:${types.length}` : names.join(", ")} = ${text}` : text);
    return names;
  }

  bind(scope, names, types, lenders = []) {
    for (const [index, name] of names.entries()) {
      if (types[index] === REF) scope.borrows.set(name, lenders);
      else scope.values.set(name, types[index]);
    }
  }

  /** An index below `sides`. A constant one lets the optimiser decide the branch. */
  roll(sides) {
    if (this.dice.chance(0.85)) return this.value(`func.call @roll(%world, %c${sides}) : (!world, index) -> index`);
    this.note("constant choice");
    return `%c${this.dice.below(sides)}`;
  }

  condition() {
    return this.value(`arith.cmpi eq, ${this.roll(2)}, %c0 : index`);
  }

  /** Never a constant, or else a loop might not end. */
  goesOn() {
    const side = this.value("func.call @roll(%world, %c2) : (!world, index) -> index");
    return this.value(`arith.cmpi eq, ${side}, %c0 : index`);
  }

  make() {
    return this.value("func.call @make(%world) : (!world) -> !noisy");
  }

  borrow(variable) {
    this.note("borrow");
    return this.value(`nadyaCore.borrow ${variable} : (!place) -> !ref`);
  }

  consume(scope, type) {
    const name = this.dice.pick(scope.unpinned(scope.valuesOf(type)));
    this.note("outer value consumed", this.depths.get(name) < this.depth);
    scope.values.delete(name);
    return name;
  }

  move(scope) {
    const variable = this.dice.pick(scope.unpinned(scope.filled));
    this.note("move");
    this.note("outer variable moved", this.depths.get(variable) < this.depth);
    scope.filled.delete(variable);
    scope.disturb(variable);
    return this.value(`nadyaCore.move ${variable} : (!place) -> !noisy`);
  }

  copy(scope) {
    const variable = this.dice.pick([...scope.filled]);
    this.note("copy");
    return this.value(`nadyaCore.copy ${variable} : (!place) -> !noisy`);
  }

  /** An operand for the caller to consume. A borrow is of one of `lenders`. */
  operand(scope, type, lenders = []) {
    if (type === REF) {
      const held = [...scope.borrows].filter(([, owners]) => owners.every((owner) => lenders.includes(owner)));
      return this.dice.attempt([
        [1, () => this.dice.pick(held)[0]],
        [1, () => this.borrow(this.dice.pick(lenders))],
      ]);
    }
    if (type === ROW)
      return this.dice.attempt([
        [6, () => this.consume(scope, ROW)],
        [3, () => this.changedRow(scope)],
        [1, () => this.value(`arith.constant dense<[${this.depths.size}, 7]> : !row`)],
      ]);
    return this.dice.attempt([
      [6, () => this.consume(scope, NOISY)],
      [3, () => this.move(scope)],
      [1, () => this.copy(scope)],
      [2, () => this.make()],
    ]);
  }

  operands(scope, types, lenders) {
    return types.map((type) => this.operand(scope, type, lenders));
  }

  changedRow(scope) {
    const row = this.dice.pick(scope.valuesOf(ROW));
    return this.value(`tensor.insert ${this.roll(4)} into ${row}[${this.roll(2)}] : !row`);
  }

  assign(scope, variable, value = this.operand(scope, NOISY)) {
    this.note("assign");
    this.line(`nadyaCore.assign ${variable}, ${value} : (!place, !noisy) -> ()`);
    scope.filled.add(variable);
    scope.disturb(variable);
  }

  call(scope, callee, types, resultTypes, leading = []) {
    const operands = [...leading, ...this.operands(scope, types)];
    const signature = `(${[...leading.map(() => "!world"), ...types].join(", ")}) -> (${resultTypes.join(", ")})`;
    this.note("multi-result call", resultTypes.length > 1);
    this.bind(
      scope,
      this.open(resultTypes, `func.call @${callee}(${operands.join(", ")}) : ${signature}`),
      resultTypes,
    );
  }

  statement(scope) {
    const { dice } = this;
    const see = (borrow) => this.line(`func.call @see(${borrow}) : (!ref) -> ()`);
    const push = () => {
      const value = this.operand(scope, NOISY);
      const variable = this.value(`nadyaCore.push ${value} {name = "x${this.depths.size}", mut} : (!noisy) -> !place`);
      this.note("push");
      scope.variables.add(variable);
      scope.filled.add(variable);
    };
    const lend = () => {
      const variable = dice.pick([...scope.filled]);
      scope.borrows.set(this.borrow(variable), [variable]);
    };
    const assignThrough = () => {
      const variable = dice.pick(scope.unpinned(scope.filled));
      const value = this.make();
      const borrow = this.value(`nadyaCore.borrow ${variable} {mut} : (!place) -> !mut`);
      this.assign(scope.fork(), this.value(`nadyaCore.access ${borrow} : (!mut) -> !place`), value);
      this.note("assign through a borrow");
      scope.disturb(variable);
    };
    const printElement = () => {
      const row = dice.pick(scope.valuesOf(ROW));
      this.line(`nadyaCore.print ${this.value(`tensor.extract ${row}[${this.roll(2)}] : !row`)} : (index) -> ()`);
    };
    const abandon = () => {
      this.operand(scope, NOISY);
      this.note("left unused");
    };
    const nests = this.depth < MAX_DEPTH && this.budget > 0 ? 1 : 0;
    this.budget--;
    dice.attempt([
      [3, () => scope.values.set(this.make(), NOISY)],
      [1, () => scope.values.set(this.operand(scope, ROW), ROW)],
      [4, push],
      [2, lend],
      [1, assignThrough],
      [2, printElement],
      [1, abandon],
      [3, () => this.assign(scope, dice.pick(scope.unpinned(scope.variables)))],
      [4, () => see(dice.pick([...scope.borrows.keys()]))],
      [2, () => see(this.borrow(dice.pick([...scope.filled])))],
      [4, () => this.call(scope, "take", [NOISY], [])],
      [1, () => this.call(scope, "flip", [NOISY, NOISY], [NOISY, NOISY])],
      [1, () => this.call(scope, "spawn", [NOISY, ROW], [NOISY, ROW, NOISY], ["%world"])],
      [4 * nests, () => this.conditional(scope)],
      [3 * nests, () => this.countedLoop(scope)],
      [2 * nests, () => this.whileLoop(scope)],
      [2 * nests, () => this.indexSwitch(scope)],
      [2 * nests, () => this.blocks(scope)],
    ]);
  }

  statements(scope, count = this.dice.below(4)) {
    for (let left = count; left > 0; left--) this.statement(scope);
  }

  /** The variables that the borrows passed through an op may point to. */
  lenders(scope) {
    return [...scope.filled].filter(() => this.dice.chance(0.3));
  }

  passedTypes(lenders) {
    const choices = [NOISY, NOISY, NOISY, ROW, ...(lenders.length > 0 ? [REF, REF] : [])];
    const types = Array.from({ length: this.dice.below(4) }, () => this.dice.pick(choices));
    this.note("borrow passed on", types.includes(REF));
    this.note("tensor passed on", types.includes(ROW));
    return types;
  }

  /** The scope at the start of a region. */
  enter(scope, lenders) {
    const inner = scope.fork();
    for (const lender of lenders) inner.pinned.add(lender);
    return inner;
  }

  /** The same for code that runs again. The borrows that it cannot keep valid end before it. */
  enterLoop(scope, lenders) {
    for (const borrow of scope.borrows.keys()) if (this.dice.chance(0.5)) scope.borrows.delete(borrow);
    return this.enter(scope, [...lenders, ...scope.values.keys(), ...[...scope.borrows.values()].flat()]);
  }

  /** Fills again what an iteration moved, for the next one. */
  refill(inner, entry) {
    for (const variable of entry.filled) {
      if (inner.filled.has(variable)) continue;
      this.note("refilled in a loop");
      this.assign(inner, variable, this.make());
    }
  }

  indented(action) {
    this.note("nested three deep", ++this.depth >= 3);
    const result = action();
    this.depth--;
    return result;
  }

  /** Writes a region that ends in a yield, and gives the scope at its end. */
  region(inner, types, lenders, loopEntry) {
    return this.indented(() => {
      this.statements(inner);
      const operands = this.operands(inner, types, lenders);
      if (loopEntry) this.refill(inner, loopEntry);
      this.line(`scf.yield ${typed(operands, types)}`);
      return inner;
    });
  }

  close(scope, exits, results, types, lenders) {
    this.line("}");
    this.note("owned result", types.includes(NOISY));
    // A variable that every path fills is usable again, whatever it was before.
    scope.filled = new Set(scope.variables);
    this.bind(scope.meet(...exits), results, types, lenders);
  }

  conditional(scope) {
    const hasElse = this.dice.chance(0.6);
    const lenders = hasElse ? this.lenders(scope) : [];
    const types = hasElse ? this.passedTypes(lenders) : [];
    this.note(hasElse ? "if" : "if without else");
    const results = this.open(types, `scf.if ${this.condition()}${arrow(types)} {`);
    const first = this.region(this.enter(scope, lenders), types, lenders);
    if (hasElse) this.line("} else {");
    const second = hasElse ? this.region(this.enter(scope, lenders), types, lenders) : scope.fork();
    this.close(scope, [first, second], results, types, lenders);
  }

  indexSwitch(scope) {
    const lenders = this.lenders(scope);
    const types = this.passedTypes(lenders);
    this.note("index_switch");
    const head = `scf.index_switch ${this.roll(4)}${types.length > 0 ? ` -> ${types.join(", ")}` : ""}`;
    const results = this.open(types, head);
    const cases = [2, 0, 3].filter(() => this.dice.chance(0.6)).map((value) => `case ${value}`);
    const exits = [...cases, "default"].map((label, index) => {
      this.line(`${index > 0 ? "} " : ""}${label} {`);
      return this.region(this.enter(scope, lenders), types, lenders);
    });
    this.close(scope, exits, results, types, lenders);
  }

  /** What a loop carries. The lenders are chosen first, so the initial values may not move them. */
  carried(scope) {
    const lenders = this.lenders(scope);
    const types = this.passedTypes(lenders);
    const before = this.enter(scope, lenders);
    const initial = this.operands(before, types, lenders);
    scope.meet(before);
    this.note("owned iter_args", types.includes(NOISY));
    return { lenders, types, initial, names: this.indented(() => types.map(() => this.fresh())) };
  }

  countedLoop(scope) {
    const { lenders, types, initial, names } = this.carried(scope);
    this.note("for");
    const range = `${this.fresh()} = %c0 to ${this.roll(4)} step %c${this.dice.pick([1, 1, 2])}`;
    const carries = types.length > 0 ? ` iter_args(${bindings(names, initial)})${arrow(types)}` : "";
    const results = this.open(types, `scf.for ${range}${carries} {`);
    const inner = this.enterLoop(scope, lenders);
    this.bind(inner, names, types, lenders);
    this.close(scope, [scope.fork(), this.region(inner, types, lenders, scope)], results, types, lenders);
  }

  whileLoop(scope) {
    const { lenders, types, initial, names } = this.carried(scope);
    const resultTypes = this.passedTypes(lenders);
    this.note("while");
    const signature = `(${types.join(", ")}) -> (${resultTypes.join(", ")})`;
    const results = this.open(resultTypes, `scf.while (${bindings(names, initial)}) : ${signature} {`);
    const first = this.enterLoop(scope, lenders);
    const second = first.fork();
    this.bind(first, names, types, lenders);
    const received = this.indented(() => {
      this.statements(first);
      const operands = this.operands(first, resultTypes, lenders);
      this.line(`scf.condition(${this.goesOn()}) ${typed(operands, resultTypes)}`);
      return resultTypes.map(() => this.fresh());
    });
    this.line("} do {");
    if (received.length > 0) this.line(`${this.fresh("^")}(${parameters(received, resultTypes)}):`);
    this.bind(second.meet(first), received, resultTypes, lenders);
    this.region(second, types, lenders, scope);
    this.close(scope, [first], results, resultTypes, lenders);
  }

  /** An execute_region whose blocks branch forward, or back to themselves. */
  blocks(scope) {
    const lenders = this.lenders(scope);
    const types = this.passedTypes(lenders);
    this.note("execute_region");
    const results = this.open(types, `scf.execute_region${arrow(types)} {`);
    const blocks = Array.from({ length: 1 + this.dice.below(4) }, (_, index) => ({
      label: this.fresh("^"),
      types: index > 0 ? this.passedTypes(lenders) : [],
      entries: index > 0 ? [] : [this.enter(scope, lenders)],
    }));
    const exits = [];
    for (const [index, block] of blocks.entries()) {
      if (block.entries.length === 0) continue;
      const [entry, later] = [block.entries[0].meet(...block.entries), blocks.slice(index + 1)];
      const repeats = index > 0 && later.length > 0 && this.dice.chance(0.3);
      const inner = repeats ? this.enterLoop(entry, lenders) : entry;
      const names = this.indented(() => block.types.map(() => this.fresh()));
      if (index > 0) this.line(`${block.label}${names.length > 0 ? `(${parameters(names, block.types)})` : ""}:`);
      this.bind(inner, names, block.types, lenders);
      if (!repeats && (later.length === 0 || this.dice.chance(0.15))) exits.push(this.region(inner, types, lenders));
      else this.indented(() => this.branching(inner, later, lenders, repeats && { block, entry }));
    }
    this.close(scope, exits, results, types, lenders);
  }

  branching(scope, later, lenders, loop) {
    const { dice } = this;
    this.statements(scope);
    const targets = Array.from({ length: loop ? 1 : 1 + dice.below(4) }, () => dice.pick(later));
    if (loop) targets.unshift(loop.block);
    // Each edge picks from one pool, so a value may go along several edges, or be left behind on some.
    const pool = new Map(
      [NOISY, ROW, REF].map((type) => {
        const most = Math.max(...targets.map(({ types }) => types.filter((other) => other === type).length));
        return [type, this.operands(scope, Array(most).fill(type), lenders)];
      }),
    );
    if (loop) this.refill(scope, loop.entry);
    const edges = targets.map((target) => {
      const [left, after] = [structuredClone(pool), scope.fork()];
      const operands = target.types.map((type) => left.get(type).splice(dice.below(left.get(type).length), 1)[0]);
      for (const type of [NOISY, ROW]) for (const name of left.get(type)) after.values.set(name, type);
      if (loop) after.pinned = new Set(loop.entry.pinned);
      if (target !== loop?.block) target.entries.push(after);
      return target.label + (operands.length > 0 ? `(${typed(operands, target.types)})` : "");
    });
    this.note("back edge", Boolean(loop));
    if (edges.length === 1) this.line(`cf.br ${edges[0]}`);
    else if (edges.length === 2) {
      this.note("cf.cond_br");
      this.line(`cf.cond_br ${loop ? this.goesOn() : this.condition()}, ${edges.join(", ")}`);
    } else {
      this.note("cf.switch");
      const flag = this.value(`arith.index_cast ${this.roll(4)} : index to i32`);
      const cases = edges.map((edge, index) => `${index > 0 ? index : "default"}: ${edge}`);
      this.line(`cf.switch ${flag} : i32, [${cases.join(", ")}]`);
    }
  }
}

/** The function `@p<seed>` takes the world and a value, and returns a value. */
export function drawProgram(seed) {
  const random = randomStream(seed);
  const dice = new Dice({ nextInt: (_, most) => random(most + 1) });
  const [writer, scope] = [new Writer(dice, 5 + dice.below(16)), new Scope()];
  for (let value = 0; value <= 4; value++) writer.line(`%c${value} = arith.constant ${value} : index`);
  scope.values.set("%given", NOISY);
  while (writer.budget > 0) writer.statement(scope);
  writer.line(`return ${writer.operand(scope, NOISY)} : !noisy`);
  // Public, or else a whole batch would be inlined into one slow function.
  const head = `func.func @p${seed}(%world: !world, %given: !noisy) -> !noisy {`;
  return { seed, features: writer.features, text: [head, ...writer.lines, "}\n"].join("\n") };
}
