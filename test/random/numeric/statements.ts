// Random programs of tensors, parallel loops and calls that get inlined. What they print does not depend on threads.
import { need } from "../dice.ts";
import { statement, statementsOf, without } from "../program.ts";
import { emptyWork } from "./empty.ts";
import { condition, expression, fresh, placeOfShape, shown } from "./expressions.ts";
import { copyThenPanic, failingCheck } from "./panics.ts";
import { isFloat, isNumber, isSlice, overlap, partOf, place, Scope, target, typeText } from "./scope.ts";

const DEEPEST = 3;

const block = (scope, length = 1 + scope.dice.below(2)) => Array.from({ length }, () => anyStatement(scope));
const isLendable = (each) => each.isWritable && !each.isPinned && !isSlice(each);

function anyStatement(scope) {
  const { dice } = scope;
  const nested = (weight) => (scope.depth < DEEPEST ? Math.ceil(weight / (scope.depth + 1)) : 0);
  const canPanic = (weight) => (scope.program.panics ? weight : 0);
  return dice.attempt([
    [4, () => declaration(scope)],
    [10, () => assignment(scope)],
    [8, () => addition(scope, dice.pick(scope.places.filter(({ isSum }) => isSum)))],
    [scope.isParallel ? 0 : 2, () => statement(shown(scope.place(({ shape }) => scope.affords(shape))))],
    [nested(14), () => parallelLoop(scope)],
    [nested(3), () => serialLoop(scope)],
    [nested(8), () => call(scope)],
    [nested(6), () => borrowed(scope)],
    [nested(3), () => statement([`if(${condition(scope)}) {`, "}"], [block(scope.inner())])],
    [canPanic(12), () => failingCheck(scope)],
    [canPanic(scope.isParallel ? 5 : 1), () => copyThenPanic(scope)],
    [scope.depth === 0 ? 5 : 0, () => emptyWork(scope)],
  ]);
}

function declaration(scope, type = scope.type(), value = (wanted) => expression(scope, wanted)) {
  const name = scope.fresh("v");
  const other = scope.type(0);
  const [text, places] = scope.dice.attempt([
    [6, () => [value(type), [place(name, type)]]],
    [1, () => [`Twin(${value(type)}, ${value(other)})`, [place(`${name}.left`, type), place(`${name}.right`, other)]]],
    [1, () => [`(${value(other)}, ${value(type)})`, [place(`${name}.0`, other), place(`${name}.1`, type)]]],
    [2, () => [`[${value(type)}]`, [place(`${name}[0]`, type, { isInVec: true })]]],
  ]);
  scope.places.push(...places);
  return statement(`let mut ${name} = ${text}`, [], { declares: [name] });
}

function assignment(scope, within = () => true) {
  const { dice } = scope;
  const fits = (each) => each.isWritable && within(each);
  const { shape } = scope.place(fits);
  const shapes = [shape, [], ...shape.map((extent) => [extent])].filter((each) => scope.affords(each));
  const found = dice.attempt(shapes.map((each) => [1, () => placeOfShape(scope, each, fits)]));
  const value = expression(scope, isSlice(found) && dice.chance(0.2) ? { ...found, shape: [] } : found);
  const features = found.isPinned ? [`parallel write of ${isNumber(found) ? "an element" : "a row"}`] : [];
  return statement(`${found.text} ${dice.pick(["<-", "<-", "+=", "*="])} ${value}`, [], { features });
}

function addition(scope, total) {
  const features = [`parallel sum of ${isFloat(total) ? "floats" : "integers"}`];
  if (total.origin) features.push(`parallel sum into a borrowed ${total.origin}`);
  return statement(`${scope.dice.pick([total.text, total.base])} += ${expression(scope, total)}`, [], { features });
}

function loopScope(scope, extent, changes = {}) {
  const counter = { text: scope.fresh("k"), extent };
  const body = scope.inner({ counters: [...scope.counters, counter], isInLoop: true, ...changes });
  const from = scope.dice.chance(0.15) ? 1 : 0;
  return { body, counter, from, head: `for(${counter.text} from ${from}i to ${extent.text}) {` };
}

const loopExtent = (scope) =>
  scope.dice.pick([scope.extents[0], ...scope.extents].filter((each) => scope.affords([each])));

function serialLoop(scope) {
  const { body, counter, head } = loopScope(scope, loopExtent(scope));
  if (scope.dice.chance(0.5)) body.armed = `${scope.armed} && ${counter.text} == 1`;
  return statement([head, "}"], [block(body)]);
}

/** `wanted` is a place that the loop should change. */
function parallelLoop(scope, wanted = undefined) {
  const { dice } = scope;
  const extent = wanted && !isNumber(wanted) ? dice.pick(wanted.shape) : loopExtent(scope);
  const { body, counter, from, head } = loopScope(scope, need(scope.affords([extent])) && extent, { isParallel: true });
  body.armed = `${scope.armed} && ${counter.text} == ${from + dice.below(2)}`;
  if (!scope.isParallel) body.threaded = counter;

  const canChange = (each) =>
    each.isWritable && !each.isInVec && (isNumber(each) ? !each.isElement : each.shape.includes(extent));
  const candidates = scope.places.filter(canChange);
  const changed = [...new Set([wanted ?? dice.pick(candidates), dice.pick(candidates)])].filter(canChange);
  const shares = changed.map((each) => {
    if (isNumber(each)) return { ...each, isSum: true };
    const axis = dice.pick([0, 1].filter((at) => each.shape[at] === extent));
    const indices = each.shape.map((_, at) => (at === axis ? counter.text : undefined));
    return { ...partOf(each, indices), isPinned: true };
  });
  const others = scope.places.filter((each) => !changed.includes(each));
  body.places = [...shares, ...others.map((each) => (each.isSum ? each : { ...each, isWritable: false }))];

  const statements = dice.chance(0.1) ? [statement(`if(${condition(body)}) { continue }`)] : [];
  statements.push(...block(body, dice.pick([0, 1, 1, 2])));
  for (const share of shares)
    statements.push(share.isSum ? addition(body, share) : assignment(body, ({ path }) => path === share.path));
  const features = ["parallel loop", ...(scope.isParallel ? ["nested parallel loop"] : [])];
  return statement([`attr[Parallel] ${head}`, "}"], [statements], { features });
}

/** A place to lend mutably, and what kind of place it is. */
function loan(scope, fits = () => true) {
  const canLend = (each) => isLendable(each) && fits(each);
  const found = scope.dice.chance(0.6) ? placeOfShape(scope, [], canLend) : scope.place(canLend);
  const kinds = { "tensor element": found.isElement, "vec element": found.isInVec, field: found.path.includes(".") };
  return { ...found, origin: Object.keys(kinds).find((kind) => kinds[kind]) ?? found.origin ?? "variable" };
}

function borrowed(scope) {
  const [found, name] = [loan(scope), scope.fresh("r")];
  const borrow = target(name, found, { origin: found.origin });
  const body = scope.inner({ places: [borrow, ...scope.places.filter((each) => !overlap(each, found))] });
  const statements = [parallelLoop(body, borrow), ...block(body, scope.dice.below(2))];
  return statement([`{\n  let ${name} = &mut ${found.text}`, "}"], [statements]);
}

/** A call of a new function, which is drawn to suit its arguments and is small enough to be inlined. */
function call(scope) {
  const { dice } = scope;
  const lent = dice.chance(0.75) ? [loan(scope)] : [];
  const caller = scope.inner({ places: scope.places.filter((each) => !lent.some((found) => overlap(each, found))) });
  const body = scope.inner({ places: [], counters: [], armed: "armed", threaded: undefined });
  const parameter = (prefix, type, argument, makePlace) => {
    const name = scope.fresh("p");
    body.places.push(makePlace(name));
    return [`${prefix} ${name} : ${typeText(type)}`, argument];
  };
  const byBorrow = () => {
    const found = caller.place((each) => !isNumber(each) && !isSlice(each));
    return parameter("&", found, `&${found.text}`, (name) => target(name, found, { isWritable: false }));
  };
  const byValue = (type = caller.type(1 + dice.below(2))) =>
    parameter("mut", type, expression(caller, type, dice.below(2)), (name) => place(name, type));
  const pairs = [
    ["seed : i32", "seed"],
    ["armed : bool", scope.armed],
    ...scope.extents.map(({ text }) => [`${text} : index`, text]),
    dice.attempt([
      [1, byBorrow],
      [1, byValue],
    ]),
    ...lent.map((found) =>
      parameter("mut&", found, `&mut ${found.text}`, (name) => target(name, found, { origin: found.origin })),
    ),
  ];
  const [borrow] = body.places.slice(1);
  const result = lent.length === 0 || dice.chance(0.3) ? scope.type() : undefined;
  // It is drawn first, so that it can do without any statement of the body.
  const last = result ? [statement(expression(body, result), [], { isNeeded: true })] : [];
  const statements = borrow && dice.chance(0.6) ? [parallelLoop(body, borrow)] : block(body);

  const [name, variable] = [scope.fresh("helper"), scope.fresh("v")];
  const head = `fun ${name}#(${pairs.map(([text]) => text).join(", ")})${result ? ` -> ${typeText(result)}` : ""} {`;
  const helper = statement([head, "}"], [[...statements, ...last]], { declares: [name] });
  const text = `${name}#(${pairs.map(([, argument]) => argument).join(", ")})`;
  if (result) scope.places.push(place(variable, result));
  return statement(result ? `let mut ${variable} = ${text}` : text, [], { declares: [variable], helper });
}

/** With more than 256 iterations, a piece of a parallel loop has several. */
function drawExtent(dice, text, usual, mayBeLong) {
  const values = Array.from({ length: 4 }, () => dice.pick(usual));
  const isLong = mayBeLong && dice.chance(0.15);
  if (isLong) values[dice.below(3)] = 257 + dice.below(300);
  if (dice.chance(0.3)) values[dice.below(3)] = 0;
  const isKnown = !isLong && dice.chance(0.35);
  const least = isKnown ? values[0] : Math.min(...values);
  const value = isKnown ? `${least}i` : `bySeed(seed, ${values.join(", ")})`;
  const features = [...(least === 0 ? ["empty extent"] : []), ...(isLong ? ["long extent"] : [])];
  return { text, least, isLong, declaration: statement(`let ${text} = ${value}`, [], { isNeeded: true, features }) };
}

export function drawNumericProgram(dice) {
  const elements = [dice.pick(["i32", "i64", "u8"]), dice.pick(["f32", "f64", "f32", "f64", "f16", "bf16"])];
  const extents = [drawExtent(dice, "n", [1, 2, 3, 5, 9, 19], true), drawExtent(dice, "m", [1, 2, 3, 4, 9], false)];
  const scope = new Scope(dice, elements, extents, {
    names: 0,
    panics: dice.chance(0.6),
    isCareless: dice.chance(0.05),
  });
  const variables = [0, 1, 1 + dice.below(2)].map((rank) =>
    declaration(scope, scope.type(rank), (type) => fresh(scope, type)),
  );
  const work = block(scope, 2);
  const prints = scope.places.map((each) => statement(shown(each)));
  const body = [...extents.map((extent) => extent.declaration), ...variables, ...work, ...prints];
  const program = [...helpersOf(body), statement(["fun run#(seed : i32) {", "}"], [body], { isNeeded: true })];
  // A variable that is only printed would cost build time and show nothing.
  const named = new Set(statementsOf(work).flatMap(({ pieces }) => pieces.join(" ").match(/\w+/g)));
  return without(program, new Set(variables.filter(({ declares }) => !named.has(declares[0]))));
}

/** Callees come first, so that taking one out takes its call along. */
const helpersOf = (statements) =>
  statementsOf(statements).flatMap(({ helper }) => (helper ? [...helpersOf([helper]), helper] : []));
