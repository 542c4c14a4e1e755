// Random numbers and tensors of a given type. None depends on an order that the language leaves open, so there is no
// `sum` of floats and no function that is only within some ulp.
import { need } from "../dice.ts";
import { isFloat, isNumber, isSlice, partOf, sameShape, shapeText } from "./scope.ts";

/** The floats are inexact, so that another order of additions shows. */
export const literal = ({ dice }, type) =>
  `${isFloat(type) ? dice.pick(["0.1", "0.7", "1.3", "37.9", "0.003"]) : 1 + dice.below(9)}${type.element}`;

export const converted = (text, from, to) => (from.element === to.element ? text : `cast<${to.element}>(${text})`);
export const read = ({ text }) => (text.startsWith("@") ? `copy(${text})` : text);

/** In a careless scope, it may be one that an empty axis does not have. */
export function index(scope, extent) {
  const { dice } = scope;
  const counter = () => dice.pick(scope.counters.filter((each) => each.extent === extent)).text;
  return dice.attempt([
    [40, counter],
    [6, () => `${extent.text} - 1 - ${counter()}`],
    [6, () => `(${counter()} + 1) % ${extent.text}`],
    [6, () => String(dice.below(need(extent.least)))],
    [1, () => need(scope.isCareless) && "0"],
  ]);
}

/** The place itself, or an element, a row or a column of it, with the given shape. */
export function narrowed(scope, whole, shape) {
  if (sameShape(whole.shape, shape)) return whole;
  const kept = shape.length === 1 ? scope.dice.pick([0, 1].filter((axis) => whole.shape[axis] === shape[0])) : -1;
  need(shape.length < whole.shape.length);
  return partOf(
    whole,
    whole.shape.map((extent, axis) => (axis === kept ? undefined : index(scope, extent))),
  );
}

export const placeOfShape = (scope, shape, fits = () => true) =>
  scope.dice.attempt(
    scope.places.filter((each) => !each.isSum && fits(each)).map((each) => [1, () => narrowed(scope, each, shape)]),
  );

export function condition(scope) {
  const { dice } = scope;
  const type = scope.type(0);
  return dice.attempt([
    [2, () => `seed ${dice.pick(["<", ">", "!="])} ${1 + dice.below(2)}`],
    [4, () => `${dice.pick(scope.counters).text} % ${2 + dice.below(2)} == 1`],
    [1, () => `${expression(scope, type, 0)} < ${literal(scope, type)}`],
  ]);
}

export function expression(scope, type, fuel = 1) {
  const { dice } = scope;
  const { shape } = type;
  const inner = (wanted = shape) => expression(scope, { ...type, shape: wanted }, fuel - 1);
  const deep = (weight) => (fuel > 0 ? weight : 0);
  const stored = (fits) => {
    const found = placeOfShape(scope, shape, fits);
    return converted(read(found), found, type);
  };
  // A number and a last axis both broadcast.
  const operand = () => inner(dice.pick([shape, shape, [], shape.slice(-1)].filter((each) => scope.affords(each))));
  return dice.attempt([
    [10, () => stored(({ element }) => element === type.element)],
    [3, () => stored()],
    [deep(12), () => `(${inner()} ${dice.pick(["+", "-", "*"])} ${operand()})`],
    [deep(2), () => `(${inner()} / ${literal(scope, type)})`],
    [deep(1), () => `${dice.pick(["min", "max"])}(${inner()}, ${inner()})`],
    [deep(1), () => `(if(${condition(scope)}) { ${inner()} } else { ${inner()} })`],
    [deep(3), () => reduction(scope, type, inner)],
    [deep(shape.length === 2 ? 2 : 0), () => `transpose(${inner(shape.toReversed())})`],
    [deep(shape.length === 2 ? 1 : 0), () => `reshape(${inner(shape.toReversed())}, ${shapeText(shape)})`],
    [deep(isNumber(type) ? 2 : 0), () => neighbour(scope, type)],
    [isNumber(type) ? 4 : 1, () => fresh(scope, type)],
  ]);
}

/** A guarded index, for which the optimiser splits a loop into its ends and its middle. */
function neighbour(scope, type) {
  const { text, extent } = scope.dice.pick(scope.counters);
  const whole = scope.place(({ shape }) => sameShape(shape, [extent]));
  const [guard, at] = scope.dice.pick([
    [`${text} > 0`, `${text} - 1`],
    [`${text} + 1 < ${extent.text}`, `${text} + 1`],
  ]);
  return `(if(${guard}) { ${converted(partOf(whole, [at]).text, whole, type)} } else { ${literal(scope, type)} })`;
}

function reduction(scope, type, inner) {
  const { dice } = scope;
  const folded = need(type.shape.length < 2) && dice.pick(scope.extents.filter((each) => scope.affords([each])));
  need(!folded.isLong || !type.shape.includes(folded));
  const hasElements = folded.least > 0 || scope.isCareless;
  const name = dice.pick([...(isFloat(type) ? [] : ["sum", "sum"]), ...(hasElements ? ["amax", "amin"] : [])]);
  if (isNumber(type)) return `${name}(${inner([folded])})`;
  const axis = dice.below(2);
  return `${name}(${inner(type.shape.toSpliced(axis, 0, folded))}, ${axis})`;
}

/** A value that is no copy of another. */
export function fresh(scope, type) {
  const { dice } = scope;
  const varying = (counters) => `(cast<${type.element}>(${counters.join(" * 3 + ")}) * ${literal(scope, type)})`;
  if (isNumber(type))
    return dice.chance(0.3) ? literal(scope, type) : varying([scope.counters.at(-1)?.text ?? "seed", "1"]);
  const names = type.shape.map(() => scope.fresh("a"));
  const fill = dice.chance(0.3) ? literal(scope, type) : `lambda(${names.join(", ")}) { ${varying([...names, "1"])} }`;
  return `tensor(${shapeText(type.shape)}, ${fill})`;
}

/** Prints a place, with all the digits of its floats. */
export function shown(found) {
  const { text, element, shape } = found;
  if (isNumber(found)) return isFloat(found) ? `print(toSci(${text}, 16))` : `print(${text})`;
  need(!isSlice(found));
  return isFloat(found) ? `show${shape.length === 1 ? "Vector" : "Matrix"}</${element}/>(&${text})` : `print(&${text})`;
}
