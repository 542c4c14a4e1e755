// Random expressions of a given type, each on one line.
import { need } from "./dice.ts";
import { GRID, INT, isBorrow, mutable, option, STRING, shared, TAG, TENSOR, vec } from "./types.ts";

export function condition(scope) {
  const { dice } = scope;
  const flip = () => `flip(${scope.counters.join(" + ")}, ${dice.below(100)})`;
  return dice.attempt([
    [8, flip],
    [1, () => `${flip()} ${dice.pick(["&&", "||"])} ${scope.placeOf(TAG).base}.size() > 2`],
    [scope.nadya(1), () => `${flip()} ${dice.pick(["&&", "||"])} len(toStr(${anything(scope)})) > 8`],
  ]);
}

const anything = (scope) => `pass(${expression(scope, scope.dice.pick(scope.palette), 0)})`;

/** A call's result holds all that its arguments do. Rust's generics say more, unless there is one borrow at most. */
export const agreesOnCalls = (scope, type) => !scope.forRust || type.depth < 2;

export function expression(scope, type, fuel = 2) {
  const { dice } = scope;
  const inner = (wanted = type) => expression(scope, wanted, fuel - 1);
  const deep = (weight) => (fuel > 0 ? weight : 0);
  return dice.attempt([
    [type.isCopyable ? 8 : 0, () => copyOf(scope, scope.placeOf(type))],
    [type.kind === "mutable" ? 6 : 0, () => `${scope.forRust ? "&mut @" : ""}${scope.placeOf(type).text}`],
    // Rust would copy a trivial value, and leave it in its place.
    [type.isTrivial ? scope.nadya(1) : 5, () => `move(${scope.placeOf(type, "isMovable").text})`],
    [isBorrow(type) ? 16 : 8, () => construct(scope, type, inner, fuel)],
    [deep(2), () => need(agreesOnCalls(scope, type)) && `pass(${inner()})`],
    [deep(3), () => `(if(${condition(scope)}) { ${inner()} } else { ${inner()} })`],
    [deep(1), () => `replace(&mut ${scope.placeOf(type, "isWritable").text}, ${inner()})`],
    [deep(1), () => blockWithResult(scope, type, fuel)],
    [deep(1), () => `(if(${condition(scope)}) { ${inner()} } else { ${exit(scope, 0)} })`],
    [deep(scope.nadya(1)), () => need(type.isCopyable) && `clone(&${scope.placeOf(type).text})`],
    [deep(scope.nadya(2)), () => fieldOfValue(scope, type, inner)],
    [scope.result?.kind === "option" ? deep(8) : 0, () => opened(scope, type, inner)],
    [deep(6), () => callOfValue(scope, ({ parts }) => parts[1].text === type.text, inner)],
    [deep(5), () => callOfHelper(dice.pick(scope.helpers.filter(({ result }) => result?.text === type.text)), scope)],
  ]);
}

const opened = (scope, type, inner) =>
  scope.dice.attempt([
    [1, () => need(agreesOnCalls(scope, type)) && `maybe(${condition(scope)}, ${inner()})?`],
    [2, () => `(${inner(scope.dice.pick(scope.palette.filter(({ text }) => text === option(type).text)))})?`],
  ]);

const copyOf = (scope, { text, type }) =>
  (scope.forRust && !type.isTrivial) || text.startsWith("@") || scope.dice.chance(0.1) ? `copy(${text})` : text;

/** A value with its type written out, which `None` and `End` need. */
export const typed = (scope, type, text) => {
  const name = scope.fresh("t");
  return `({ let ${name} : ${type.text} = ${text}; ${name} })`;
};

function blockWithResult(scope, type, fuel) {
  const [local, block] = [scope.dice.pick(scope.palette), scope.inner()];
  const value = expression(scope, local, fuel - 1);
  const name = block.declare(scope.fresh("t"), local);
  return `({ let mut ${name} : ${local.text} = ${value}; ${expression(block, type, fuel - 1)} })`;
}

function fieldOfValue(scope, type, inner) {
  const fits = ([, field]) => field.text === type.text;
  const whole = scope.dice.pick(scope.palette.filter(({ fields }) => fields.some(fits)));
  return `pass(${inner(whole)}).${scope.dice.pick(whole.fields.filter(fits))[0]}`;
}

export function callOfValue(scope, fits, inner) {
  const { base, type } = scope.place((each) => each.kind === "fn" && fits(each));
  return `${base}(${inner(type.parts[0])})`;
}

export const callOfHelper = ({ name, parameters }, scope) =>
  `${name}#(${[scope.counters.join(" + "), ...parameters.map((type) => expression(scope, type, 0))].join(", ")})`;

export function exit(scope, fuel) {
  return scope.dice.attempt([
    [scope.isInLoop ? 4 : 0, () => scope.dice.pick(["break", "continue"])],
    [1, () => (scope.result ? `return ${expression(scope, scope.result, fuel)}` : "return")],
  ]);
}

function construct(scope, type, inner, fuel) {
  const { dice } = scope;
  const [part] = type.parts;
  const deep = (weight) => (fuel > 0 ? weight : 0);
  const only = (weight) => deep(scope.nadya(weight));
  const picked = (name) =>
    need(agreesOnCalls(scope, type)) && `${name}(${condition(scope)}, ${inner(type)}, ${inner(type)})`;
  switch (type.kind) {
    case "int":
      return dice.attempt([
        [2, () => `(${scope.counters.at(-1)} + ${dice.below(9)})`],
        [1, () => `${scope.placeOf(TAG).base}.size()`],
        [only(2), () => `sum(${scope.placeOf(TENSOR).text})`],
      ]);
    case "string":
      return dice.attempt([
        [2, () => `"${scope.fresh("s")}"`],
        [only(2), () => `(${inner(STRING)} + "+")`],
        [only(1), () => `${scope.placeOf(TAG).base}.name`],
        [only(1), () => `$"{${scope.place().text}:>9}."`],
      ]);
    case "tensor":
      return dice.attempt([
        [2, () => `tensor((3,), {${dice.below(9)}, ${scope.counters.at(-1)}, ${dice.below(9)}})`],
        [only(4), () => `(${inner(TENSOR)} ${dice.pick(["+", "-", "*"])} ${inner(dice.pick([TENSOR, TENSOR, INT]))})`],
        [only(2), () => `blend(${inner(TENSOR)}, ${inner(TENSOR)})`],
        [only(1), () => `${scope.placeOf(TENSOR).base}[0:3]`],
      ]);
    case "named":
      if (type === TAG && only(1) && dice.chance(0.15)) return `(${inner(TAG)} + ${scope.placeOf(TAG).text})`;
      return `${type.text}("${scope.fresh("n")}")`;
    case "shared":
      return dice.attempt([
        [8, () => `&${scope.placeOf(part).text}`],
        [deep(2), () => picked("pick")],
        [only(1), () => `pass(& ${inner(part)})`],
        [part === TAG ? 1 : 0, () => `${scope.placeOf(TAG).base}.itself()`],
        [part === TAG ? only(1) : 0, () => `pass(${inner(TAG)}).itself()`],
        [only(1), () => typed(scope, shared(part), inner(mutable(part)))],
      ]);
    case "mutable":
      return dice.attempt([
        [8, () => `&mut ${scope.placeOf(part, "isWritable").text}`],
        [deep(2), () => picked("pickMut")],
      ]);
    case "option":
      return dice.chance(0.8) ? `Some(${inner(part)})` : typed(scope, type, "None");
    case "chain":
      return fuel < 0 ? typed(scope, type, "End") : `Link(${inner(part)}, ${inner(type)})`;
    case "vec":
      if (part.kind === "shared" && only(1) && dice.chance(0.3))
        return `iter(&${scope.placeOf(vec(part.parts[0])).text}).take(2).collect()`;
      return `[${inner(part)}${dice.chance(0.5) ? `, ${inner(part)}` : ""}]`;
    case "fn":
      return typed(scope, type, smallFunction(scope, type, inner));
    default:
      if (type === GRID && fuel > 0 && dice.chance(0.4)) return `advance(${inner(GRID)})`;
      if (type.kind === "struct" && !scope.forRust && dice.chance(0.2))
        return `${type.name}(${type.fields
          .toReversed()
          .map(([name, each]) => `${name} = ${inner(each)}`)
          .join(", ")})`;
      return `${type.name}(${type.parts.map((each) => inner(each)).join(", ")})`;
  }
}

function smallFunction(scope, type, inner) {
  const [parameter, result] = type.parts;
  return scope.dice.attempt([
    [parameter === INT && result.isCopyable ? 1 : 0, () => `keep</${result.text}/> <| (${inner(result)})`],
    [parameter.text === result.text ? 1 : 0, () => `pass</${result.text}/>`],
    [
      2,
      () => {
        const { head, body } = lambdaHead(scope, type);
        return `${head} ${typed(body, result, expression(body, result, 0))} }`;
      },
    ],
  ]);
}

/** The text up to the `{`, and the scope of the body. */
export function lambdaHead(scope, type) {
  const { dice } = scope;
  const body = scope.inner({ places: [], isInLoop: false, result: type.parts[1] });
  const captures = [];
  for (const { root, text, type: held } of scope.places) {
    if (text !== root || !dice.chance(0.4)) continue;
    const mayOwn = type.holdsMutable || !held.holdsMutable;
    const [capture, isWritable] = dice.attempt([
      [held.isCopyable ? 3 : 0, () => [undefined, false]],
      [held.holdsMutable ? 0 : 3, () => [`&${root}`, false]],
      [mayOwn ? 2 : 0, () => [`move(${root})`, false]],
      [type.holdsMutable ? 4 : 0, () => [`&mut ${root}`, true]],
      [type.holdsMutable && held.isCopyable ? 3 : 0, () => [`mut ${root}`, true]],
      [1, () => []],
    ]);
    if (capture) captures.push(capture);
    if (isWritable !== undefined) body.declare(root, held, { isWritable, isMovable: false });
  }
  const name = body.declare(scope.fresh("p"), type.parts[0], { isWritable: false });
  const list = captures.length > 0 ? `[${captures.join(", ")}]` : "";
  return { head: `lambda${list}(${name} : ${type.parts[0].text}) {`, body };
}
