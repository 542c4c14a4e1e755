// Random work on a tensor with no elements, whose other extents may be far too large to loop over.
import { need } from "../dice.ts";
import { statement } from "../program.ts";
import { literal } from "./expressions.ts";
import { shapeText } from "./scope.ts";

const isHuge = ({ text }) => text.includes("4294967296");

/** The text and the shape of another empty tensor that is made from this one. */
function derived(scope, type, name, shape) {
  const { dice } = scope;
  const axis = dice.below(shape.length);
  const rest = shape.toSpliced(axis, 1);
  const ranges = (range) => shape.map((_, each) => (each === axis ? range : ":")).join(", ");
  const rotated = [...shape.slice(1), shape[0]];
  const isEmpty = (extents) => extents.some(({ isZero }) => isZero);
  return dice.attempt([
    [2, () => [`${name} * ${literal(scope, type)}`, shape]],
    [2, () => [`${name} + ${name}`, shape]],
    [1, () => [`${name} + tensor((1,), ${literal(scope, type)})`, shape]],
    [2, () => [`reshape(${name}, ${shapeText(rotated)})`, rotated]],
    [2, () => need(shape.length === 2) && [`transpose(${name})`, rotated]],
    [1, () => need(shape.length < 4) && [`expand(${name}, ${axis})`, shape.toSpliced(axis, 0, { text: "1" })]],
    [1, () => [`${name}[${ranges(":")}]`, shape]],
    [1, () => [`${name}[${ranges("0:0")}]`, shape.with(axis, { text: "0", isZero: true })]],
    [2, () => need(isEmpty(rest)) && [`sum(${name}, ${axis})`, rest]],
    [1, () => need(isEmpty(rest) && isHuge(shape[axis])) && [`amax(${name}, ${axis})`, rest]],
  ]);
}

export function emptyWork(scope) {
  const { dice } = scope;
  need(!scope.isParallel);
  const type = scope.type(0);
  // The optimiser knows some extents and not others.
  const extent = (value) => ({ text: dice.chance(0.5) ? value : `${value} + cast<index>(seed / 4)` });
  const others = [extent(dice.pick(["4294967296", "4294967296", "3"])), extent("2")].slice(
    0,
    dice.pick([0, 1, 1, 1, 1, 2]),
  );
  let shape = others.toSpliced(dice.below(others.length + 1), 0, { ...extent("0"), isZero: true });
  const features = ["empty tensor", ...(shape.some(isHuge) ? ["empty beside huge"] : [])];
  let name = scope.fresh("e");
  const made = `let mut ${name} = tensor(${shapeText(shape)}, ${literal(scope, type)})`;
  const statements = [statement(made, [], { declares: [name], features })];
  for (let left = 1 + dice.below(2); left > 0; left--) {
    let text;
    [text, shape] = derived(scope, type, name, shape);
    name = scope.fresh("e");
    statements.push(statement(`let mut ${name} = ${text}`, [], { declares: [name] }));
  }
  if (dice.chance(0.6)) {
    // The optimiser does not follow a shape through a `vec`.
    const holder = scope.fresh("e");
    statements.push(statement(`let mut ${holder} = [${name}]`, [], { declares: [holder] }));
    name = `${holder}[0]`;
  }
  const overflow = () => {
    const axis = need(shape.findIndex(isHuge) + 1) - 1;
    const huge = `dim(${name}, ${axis})`;
    return dice.pick([
      `shape(reshape(${name}, (${huge}, ${huge})))`,
      `sum(tensor((${huge}, ${huge}, 0), 1))`,
      `sum(expand(${name}, ${axis}) + expand(${name}, ${axis + 1}))`,
    ]);
  };
  const last = dice.attempt([
    [3, () => `print((shape(${name}), sum(${name})))`],
    [1, () => `${name}[${shape.map(() => ":").join(", ")}] <- ${literal(scope, type)}; print(shape(${name}))`],
    [6, () => `if(${scope.armed}) { print(${overflow()}) }`],
    [1, () => `if(${scope.armed}) { print(${name}[${shape.map(() => "0").join(", ")}]) }`],
  ]);
  return statement(["{", "}"], [[...statements, statement(last)]]);
}
