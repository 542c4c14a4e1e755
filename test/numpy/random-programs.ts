// Random cases, each made from one seed, and the Nadya and Python programs that run a batch of them.

import { driverOf, ZEROS } from "./batches.ts";
import { FLOATS, isFloat, literal, poolOf, TYPES } from "./elements.ts";
import { show } from "./expressions.ts";
import { Statements } from "./statements.ts";
import { block, Dice, lines, twin } from "./twins.ts";

const EXTENTS = [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8, 9, 17, 32, 35, 70];
/** Each has enough elements for -fopenmp to use all cores. */
const LARGE_SHAPES = [[70_001], [301, 263], [41, 43, 47], [5, 67, 263], [3, 30_011], [30_011, 3]];

const KINDS = {
  expression(maker) {
    const { dice, scope, expressions } = maker;
    const [type, shape] = [dice.pick([...TYPES, ...FLOATS, ...FLOATS]), dice.chance(0.15) ? [] : scope.randomShape()];
    const isInexact = isFloat(type) && dice.chance(0.25);
    const value = isInexact ? expressions.inexact(type, shape, 1) : expressions.make(type, shape, 1 + dice.below(4));
    return { statements: [show(type, shape, value)], inexactType: isInexact ? type : undefined };
  },
  sequence(maker) {
    const { dice, scope, program } = maker;
    const type = dice.pick(["i32", "i64", "f32", "f64", dice.pick(TYPES)]);
    const shape = program.isLarge ? dice.pick(LARGE_SHAPES) : scope.randomShape(dice.pick([1, 1, 2, 2, 2, 3]));
    dice.several(1, 3, () => scope.declare(type, shape));
    const statements = maker.sequence(2, 6, 2, false);
    // What is not shown dies early, and its storage can be taken.
    const shown = scope.variables.filter((variable, at) => at === 0 || (variable.type === type && dice.chance(0.7)));
    return { statements: [...statements, ...shown.map((variable) => maker.showVariable(variable))] };
  },
};

/** `kind` is `expression` or `sequence`; or `large` or `windows`, for a sequence on large tensors or mostly through windows. */
export function randomCase(kind, seed) {
  const dice = new Dice(seed);
  let count = 0;
  const program = {
    dice,
    items: [],
    fresh: (prefix) => `${prefix}${/^[Sf]/.test(prefix) ? `${seed}_` : ""}${count++}`,
    hidden: dice.pick([0, 0, 0.3, 1, 1]),
    slips: dice.chance(0.12) ? 0.03 : 0,
    extents: dice.chance(0.7) ? EXTENTS.slice(1) : EXTENTS,
    // Inside a parallel loop nothing prints, because the order of the lines is open.
    isQuiet: false,
    isLarge: kind === "large",
    prefersWindows: kind === "windows",
  };
  const maker = new Statements(program);
  const { statements, inexactType } = (KINDS[kind] ?? KINDS.sequence)(maker);
  const main = block(twin(`fun case${seed}(${ZEROS})`, `def case${seed}()`), [
    ...maker.scope.prologue(),
    ...statements,
  ]);
  return { kind, seed, inexactType, ...lines([...program.items, main]) };
}

// The tests of `len(t) < 0` keep these from being inlined at each of their many calls.
const SHOW = `
fun digest(bits : tensor<i64, 1>) -> string { " " + toStr(sum(bits * cast<i64>(arange(len(bits)) % 1009 + 1))) }
template </T, R/>
fun show(&t : tensor<T, R>) {
  if(len(t) < 0) { show(t) }
  if(len(t) > 2000) { print(toStr(shape(t)) + digest(cast<i64>(reshape(t, (len(t),))))) } else { print(t) }
}
fun spell(flat : tensor<f64, 1>) -> string {
  if(len(flat) < 0) { print(spell(flat)) }
  if(len(flat) > 2000) { return digest(cast<i64>(flat * 1024.0)) }
  let mut text = ""
  for(at from 0 to len(flat)) { text += " " + toSci(flat[at], 16) }
  text
}
template </T, R/>
fun showFloats(&t : tensor<T, R>) {
  if(len(t) < 0) { showFloats(t) }
  print(toStr(shape(t)) + spell(cast<f64>(reshape(t, (len(t),)))))
}`;

function drawFunction(type) {
  const ndy = `fun draw_$0(count : index, seed : index, choices : index) -> tensor<$0, 1> {
  if(count < 0) { print(draw_$0(0, 0, 1)) }
  let pool = tensor(($2,), {$1})
  tensor((count,), lambda[&pool](at) { pool[(at * at * 7 + at * seed + seed) % 1009 % choices] })
}`;
  const pool = poolOf(type).map((text) => literal(text, type));
  return twin(ndy, "pool_$0 = np.array([$1])", type, pool, pool.length);
}

export function batchOf(cases) {
  const names = cases.map(({ seed }) => `case${seed}`);
  return lines([
    twin(SHOW, "from reference import *"),
    ...TYPES.map(drawFunction),
    ...cases,
    twin(driverOf(names), `run([${names}])`),
  ]);
}
