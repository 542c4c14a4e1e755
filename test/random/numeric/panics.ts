// Random statements that panic if the scope is armed, and only then.
import { need } from "../dice.ts";
import { statement } from "../program.ts";
import { expression, index, literal, read } from "./expressions.ts";
import { isFloat, isNumber, isSlice, partOf, shapeText, typeText } from "./scope.ts";

const tensorIn = (scope, fits = () => true) =>
  scope.place((each) => !isNumber(each) && scope.affords(each.shape) && fits(each));

/** An expression whose own checks fail. `one` is 1 if it is to fail, and otherwise 0. */
function checked(scope, one) {
  const { dice } = scope;
  const type = scope.type(dice.pick([1, 1, 2]));
  const { element, shape } = type;
  const value = () => expression(scope, type, dice.below(2));
  const changed = (change, axis = dice.below(shape.length)) =>
    shapeText(shape.with(axis, { text: `${shape[axis].text} ${change} * ${one}` }));
  const huge = `1 + 4294967295 * ${one}`;
  const divisor = () => need(!isFloat(type)) && `cast<${element}>(1 - ${one})`;
  const slice = (range) => `${value()}[${[range, ":"].slice(0, shape.length).join(", ")}]`;
  return dice.attempt([
    [2, () => `(${value()} + tensor(${changed("+ 2")}, ${literal(scope, type)}))`],
    [2, () => `reshape(${value()}, ${changed("+ 1")})`],
    [1, () => `tensor(${changed("- 999")}, ${literal(scope, type)})`],
    [2, () => slice(`0:${shape[0].text} + ${one}`)],
    [1, () => slice(`0:${shape[0].text}:1 - ${one}`)],
    [1, () => `amax(tensor((1 - ${one},), ${literal(scope, type)}))`],
    [1, () => `tensor((${huge}, ${huge}), ${literal(scope, type)})`],
    [2, () => `reshape(tensor((1 - ${one},), ${literal(scope, type)}), (${huge}, ${huge}))`],
    [3, () => `(${value()} ${dice.pick(["/", "%"])} ${divisor()})`],
    [2, () => `(${expression(scope, { element, shape: [] })} ${dice.pick(["/", "%"])} ${divisor()})`],
    [
      2,
      () => {
        const [whole, name] = [tensorIn(scope, ({ shape }) => shape.length === 1), scope.fresh("a")];
        return `tensor(${shapeText(whole.shape)}, lambda(${name}) { ${read(whole)}[${name} + ${one}] })`;
      },
    ],
  ]);
}

function badElement(scope, one, fits) {
  const whole = tensorIn(scope, fits);
  const indices = whole.shape.map((extent) => index(scope, extent));
  const axis = scope.dice.below(indices.length);
  const excess = scope.dice.pick([`+ ${one} * ${whole.shape[axis].text}`, `- ${one} * ${whole.shape[axis].text}`]);
  return partOf(whole, indices.with(axis, `${indices[axis]} ${excess}`));
}

/** The less of a value is used, the more the optimiser is tempted to drop its checks. */
function sparinglyUsed(scope, value) {
  const isTensor = /^(tensor|reshape)\(|\]$/.test(value);
  const number = () => scope.place((each) => isNumber(each) && each.isWritable);
  const added = (text) => {
    const { text: total, element } = number();
    return `${total} += cast<${element}>(${text})`;
  };
  return scope.dice.attempt([
    [2, () => `let ${scope.fresh("unused")} = ${value}`],
    [isTensor ? 2 : 0, () => added(`len(${value})`)],
    [isTensor ? 1 : 0, () => added(`sum(cast<i64>(${value}))`)],
    [scope.isParallel ? 0 : 1, () => `print(${value})`],
  ]);
}

export function failingCheck(scope) {
  const { dice } = scope;
  const one = `cast<index>(${scope.armed})`;
  const stored = (part) => `${part.text} ${dice.pick(["<-", "+="])} ${expression(scope, part)}`;
  const badStore = () => {
    const whole = tensorIn(scope, (each) => each.isWritable && each.shape.length === 1);
    const value = `tensor((${whole.shape[0].text} + 2 * ${one},), ${literal(scope, whole)})`;
    return `${partOf(whole, [undefined]).text} <- ${value}`;
  };
  return statement(
    dice.attempt([
      [14, () => sparinglyUsed(scope, checked(scope, one))],
      [2, () => `let ${scope.fresh("unused")} = ${badElement(scope, one).text}`],
      [3, () => stored(badElement(scope, one, ({ isWritable }) => isWritable))],
      [1, badStore],
      [2, () => `assert(!(${scope.armed})${dice.pick(["", `, "${scope.fresh("claim")}"`])})`],
      [1, () => `if(${scope.armed}) { panic("${scope.fresh("stop")}") }`],
    ]),
  );
}

/**
 * Changes a copy of a tensor and then panics. No use follows on this path, but other iterations still read the tensor:
 * the pauses make the last one do so between the copy and the panic.
 */
export function copyThenPanic(scope) {
  const whole = scope.place((each) => !isNumber(each) && !isSlice(each) && !(scope.isParallel && each.isWritable));
  const [name, check] = [scope.fresh("v"), scope.fresh("v")];
  const copy = { ...whole, text: name, base: name };
  const all = (found) => `sum(cast<i64>(${read(found)}))`;
  const path = [
    `let mut ${name} : ${typeText(whole)} = ${read(whole)}`,
    `${partOf(copy, [undefined, undefined].slice(0, whole.shape.length)).text} <- ${literal(scope, whole)}`,
    `print(${all(copy)})`,
    "pause(3000)",
    `${scope.dice.pick(["panic", "giveUp"])}("${scope.fresh("stop")}")`,
  ];
  const lines = [`if(${scope.armed}) {`, ...path.map((line) => `  ${line}`), "}"];
  const { threaded } = scope;
  if (threaded)
    lines.push(
      `if(seed == 3 && ${threaded.text} == ${threaded.extent.text} - 1) {`,
      `  let ${check} = ${all(whole)}`,
      "  pause(1000)",
      `  assert(${check} == ${all(whole)})`,
      "}",
    );
  return statement(lines.join("\n"), [], { features: scope.isParallel ? ["copy before a panic in parallel"] : [] });
}
