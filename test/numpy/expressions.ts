// Random expressions of a given element type and shape, in Nadya and in NumPy. A shape of `[]` is a scalar.
//
// Their results are exact, so that any difference is a fault: what is added up in an open order is first made a small
// whole number, and the result of a 4-ulp function is rounded coarsely unless it is printed at once.
import { ArrayFunctions } from "./array-functions.ts";
import { FLOATS, HARMLESS, INTEGERS, isFloat, literal, NUMBERS, poolOf, TYPES } from "./elements.ts";
import { sizeOf } from "./scope.ts";
import { same, twin } from "./twins.ts";

export const ARITHMETIC = { "+": "np.add", "-": "np.subtract", "*": "np.multiply", "/": "divide" };
const BITWISE = { "&": "np.bitwise_and", "|": "np.bitwise_or", "^": "np.bitwise_xor" };
const SHIFTS = { "<<": "shift_left", ">>": "shift_right" };
const COMPARISONS = {
  "==": "np.equal",
  "!=": "np.not_equal",
  "<": "np.less",
  "<=": "np.less_equal",
  ">": "np.greater",
  ">=": "np.greater_equal",
};
const OPERATORS = { ...ARITHMETIC, ...BITWISE, ...SHIFTS, ...COMPARISONS, "%": "remainder" };
const INEXACT = [
  "exp",
  "log",
  "log1p",
  "sin",
  "cos",
  "tanh",
  "erf",
  "atan2",
  "pow",
  "tan",
  "asin",
  "acos",
  "atan",
  "sinh",
  "cosh",
  "exp2",
  "expm1",
  "log2",
  "log10",
  "hypot",
];
const NUMPY_NAMES = {
  min: "minimum",
  max: "maximum",
  sum: "total",
  amin: "amin",
  amax: "amax",
  fma: "fma",
  erf: "erf",
  round: "np.rint",
  isNan: "np.isnan",
  select: "np.where",
  expand: "np.expand_dims",
  atan2: "np.arctan2",
  asin: "np.arcsin",
  acos: "np.arccos",
  atan: "np.arctan",
  prod: "prod",
  pow: "np.power",
  "-": "np.negative",
  "!": "np.invert",
};

const numpyName = (name) => NUMPY_NAMES[name] ?? `np.${name}`;
const call = (name, ...args) => twin(/\w/.test(name) ? `${name}($0)` : `(${name}$0)`, `${numpyName(name)}($0)`, args);
export const operate = (operator, a, b) => twin(`($0 ${operator} $1)`, `${OPERATORS[operator]}($0, $1)`, a, b);
const cast = (type, value) => twin("cast<$0>($1)", "cast($1, $0)", type, value);
const clamp = (type, value) => call("min", call("max", value, literal("-8.0", type)), literal("8.0", type));
const isWide = (type) => /64|index/.test(type);

export const wholeOf = ({ name }) => twin("$0", "$0.v", name);
export const partOf = ({ name }, indices) => twin("$0[$1]", "read($0.v, np.s_[$1,])", name, indices);

export function show(type, shape, value) {
  const shown = shape.length > 0 ? `{ let shown = $0; show${isFloat(type) ? "Floats" : ""}(&shown) }` : undefined;
  return twin(shown ?? (isFloat(type) ? 'print("() " + toSci($0, 16))' : "print($0)"), `show($0, "${type}")`, value);
}

export class Expressions {
  /** `callFunction(type, shape)` makes a call of a new function. */
  constructor(scope, callFunction) {
    this.scope = scope;
    this.dice = scope.dice;
    this.callFunction = callFunction;
    this.arrays = new ArrayFunctions(this);
  }

  /** The variable that leaves read most often: the target of the statement being made. */
  favourite = undefined;

  make(type, shape, depth) {
    if (depth <= 0) return this.leaf(type, shape);
    const { dice, scope } = this;
    const [rank, below] = [shape.length, depth - 1];
    const part = (partType = type, partShape = shape) => this.make(partType, partShape, below - dice.below(2));
    const parts = (...types) => this.broadcasting(shape, types.length).map((own, at) => part(types[at], own));
    const isNumber = type !== "bool";
    return dice.weighted([
      [12, () => this.binary(type, ...parts(type, type))],
      [3, () => call(dice.pick(this.unaryFunctions(type)), part())],
      [isNumber, () => call(dice.pick(["min", "max"]), ...parts(type, type))],
      [isNumber, () => call("fma", ...parts(type, type, type).map((x, at) => (at < 2 ? this.tame(type, x) : x)))],
      [
        isFloat(type),
        () => call("round", operate("*", clamp(type, this.inexact(type, shape, below)), literal("7.3", type))),
      ],
      [
        isNumber ? 0 : 12,
        () => operate(dice.pick(Object.keys(COMPARISONS)), ...parts(...Array(2).fill(dice.pick(TYPES)))),
      ],
      [!isNumber, () => call("isNan", part(dice.pick(FLOATS)))],
      [2, () => call("select", ...parts("bool", type, type))],
      [2, () => cast(type, part(dice.pick(TYPES)))],
      [4, () => rank < 8 && this.reduction(type, shape, part)],
      [isNumber ? 2 : 0, () => rank <= 2 && this.product(type, shape, part)],
      [rank > 0 ? 2 : 0, () => call("transpose", part(type, shape.toReversed()))],
      [
        rank > 0 ? 2 : 0,
        () => twin("reshape($0, $1)", "$0.reshape(checked($1))", part(type, this.regrouped(shape)), scope.spell(shape)),
      ],
      [rank > 1 && shape.includes(1) ? 3 : 0, () => this.expansion(type, shape, part)],
      [2, () => this.sliceOfResult(type, shape, part)],
      [rank > 0, () => this.mapped(type, shape, part)],
      [rank > 0, () => this.generated(type, shape)],
      [1, () => this.callFunction(type, shape)],
      [scope.program.isLarge ? 2 : 9, () => this.arrays.make(type, shape, part)],
    ]);
  }

  leaf(type, shape) {
    const { dice, scope } = this;
    if (shape.length === 0 && dice.chance(0.4)) return this.constant(type);
    if (shape.length === 0 && type === "index" && scope.variables.length > 0 && dice.chance(0.3)) {
      const variable = dice.pick(scope.variables);
      const axis = scope.number(dice.below(variable.shape.length));
      if (dice.chance(0.5)) return twin("len($0)", "index($0.size)", wholeOf(variable));
      return twin("dim($0, $1)", "index($0.shape[axis_of($0, $1)])", wholeOf(variable), axis);
    }
    const candidates = scope.variables.filter((variable) => variable.type === type);
    for (let tries = 0; tries < 6 && candidates.length > 0; tries++) {
      const variable = candidates.includes(this.favourite) && dice.chance(0.5) ? this.favourite : dice.pick(candidates);
      if (`${variable.shape}` === `${shape}` && dice.chance(0.9)) return wholeOf(variable);
      const indices = scope.cut(variable.shape, shape);
      if (indices) return partOf(variable, indices);
    }
    return shape.length === 0 ? this.constant(type) : wholeOf(scope.declare(type, shape));
  }

  constant(type) {
    return literal(poolOf(type)[this.dice.below(this.dice.chance(0.2) ? poolOf(type).length : HARMLESS)], type);
  }

  /** Shapes that broadcast to this one. */
  broadcasting(shape, count) {
    const { dice } = this;
    const shapes = Array.from({ length: count }, () =>
      dice.chance(0.6)
        ? shape
        : shape.slice(dice.below(shape.length + 1)).map((extent) => (dice.chance(0.4) ? 1 : extent)),
    );
    const isWhole = shape.every((extent, axis) => shapes.some((own) => own.at(axis - shape.length) === extent));
    return isWhole ? shapes : this.broadcasting(shape, count);
  }

  unaryFunctions(type) {
    if (isFloat(type)) return ["-", "abs", "sqrt", "floor", "ceil", "round", "trunc"];
    return type === "bool" ? ["!"] : type[0] === "u" ? ["!", "abs"] : ["-", "!", "abs"];
  }

  binary(type, a, b) {
    const arithmetic = [..."+++--**/%"];
    const bitwise = Object.keys(BITWISE);
    const operator = this.dice.pick(
      type === "bool" ? bitwise : isFloat(type) ? arithmetic : [...arithmetic, ...bitwise, "<<", ">>"],
    );
    return operate(operator, a, this.rightSide(operator, type, b));
  }

  /** Most divisors are kept from being 0. */
  rightSide(operator, type, value) {
    const isGuarded =
      "/%".includes(operator) && INTEGERS.includes(type) && (this.dice.chance(0.9) || this.scope.program.isQuiet);
    return isGuarded ? operate("|", value, literal("1", type)) : value;
  }

  inexact(type, shape, depth) {
    const name = this.dice.pick(INEXACT);
    const shapes = this.broadcasting(shape, ["atan2", "pow", "hypot"].includes(name) ? 2 : 1);
    const args = shapes.map((own) => this.make(type, own, depth));
    return twin(`${name}($0)`, `accurate(${numpyName(name)}, $0)`, args);
  }

  /** Floats whose sums and products are exact. NaN stays, and so may the infinities. */
  tame(type, value) {
    if (!isFloat(type)) return value;
    const whole = call("floor", clamp(type, value));
    if (this.dice.chance(0.8)) return whole;
    return operate(
      "/",
      whole,
      call("min", call("abs", operate("-", whole, literal("2.0", type))), literal("1.0", type)),
    );
  }

  innerExtent() {
    return this.dice.pick(this.scope.program.isLarge ? [1, 2] : this.scope.program.extents);
  }

  reduction(type, shape, part) {
    const { dice, scope } = this;
    const [name, source] = dice.pick([
      ...["amax", "amin", ...(type === "bool" ? ["all", "any"] : ["sum", "sum"])].map((kind) => [kind, type]),
      ...(type === "index" ? ["argmax", "argmin", "argmax", "argmin"].map((kind) => [kind, dice.pick(TYPES)]) : []),
      ...(type === "index" ? [["sum", "bool"]] : []),
      ...(isFloat(type)
        ? [
            ["mean", type],
            [dice.pick(["var", "std"]), type],
          ]
        : []),
      ...(type === "bool" ? [] : [["prod", type]]),
      ...(type === "f64" ? [["mean", dice.pick([...INTEGERS, "bool"])]] : []),
    ]);
    if (dice.chance(0.3)) return this.reductionOfAxes(name, source, shape, part);
    const axis = shape.length > 0 || dice.chance(0.2) ? dice.below(shape.length + 1) : undefined;
    const whole = axis === undefined ? this.familiarShape() : shape.toSpliced(axis, 0, this.innerExtent());
    const isEmpty = axis === undefined ? whole.includes(0) : whole[axis] === 0;
    if (this.isTooLarge(whole) || (isEmpty && /^a(m|rg)/.test(name) && (dice.chance(0.9) || scope.program.isQuiet)))
      return undefined;
    return this.folded(name, source, part(source, whole), axis, whole.length);
  }

  /** With a tuple of axes, or with `keepdims`. */
  reductionOfAxes(name, source, shape, part) {
    const { dice } = this;
    const keeps = shape.includes(1) && dice.chance(0.7);
    const whole = [...shape];
    if (!keeps) dice.several(1, 2, () => whole.splice(dice.below(whole.length + 1), 0, undefined));
    const axes = [...whole.keys()].filter((axis) => whole[axis] === (keeps ? 1 : undefined));
    if (name.startsWith("arg") && (!keeps || axes.length > 1)) return undefined;
    for (const axis of axes) whole[axis] = this.innerExtent() || Number(/^a(m|rg)/.test(name));
    if (whole.length > 8 || this.isTooLarge(whole)) return undefined;
    const written = axes.map((axis) => (dice.chance(0.3) ? axis - whole.length : axis)).toReversed();
    const tuple = name.startsWith("arg") ? written : `(${written},)`;
    return this.applied(
      name,
      source,
      part(source, whole),
      twin(`, ${tuple}, keepdims = ${keeps}`, `, ${tuple}, keepdims=${keeps ? "True" : "False"}`),
    );
  }

  /** A reduction of a value with elements of type `source`, along an axis or whole. */
  folded(name, source, value, axis, rank = 0) {
    return this.applied(
      name,
      source,
      value,
      axis === undefined ? "" : twin(", $0", ", axis_of(None, $0)", this.scope.position(axis, rank)),
    );
  }

  applied(name, source, value, rest) {
    const isSpread = name === "var" || name === "std";
    let operand = name === "sum" || name === "mean" || isSpread ? this.tame(source, value) : value;
    if (name === "mean" && isWide(source) && !isFloat(source)) operand = operate("%", operand, literal("99", source));
    if (name === "prod" && isFloat(source)) operand = call("sign", operand);
    const result = twin(`${name}($0$1)`, `${numpyName(name)}($0$1)`, operand, rest);
    return isSpread ? call("round", operate("*", result, literal("1.0137", source))) : result;
  }

  isTooLarge(shape) {
    return sizeOf(shape) > (this.scope.program.isLarge ? 400_000 : 1500);
  }

  familiarShape() {
    return (this.dice.chance(0.6) && this.dice.pick(this.scope.variables)?.shape) || this.scope.randomShape();
  }

  product(type, shape, part) {
    const inner = this.innerExtent();
    const [rows, columns] = shape.length === 1 && this.dice.chance(0.5) ? [undefined, shape[0]] : shape;
    const shapes = [rows === undefined ? [inner] : [rows, inner], columns === undefined ? [inner] : [inner, columns]];
    if (shapes.some((own) => this.isTooLarge(own))) return undefined;
    const result = call(
      shape.length === 0 ? "dot" : "matmul",
      ...shapes.map((own) => this.tame(type, part(type, own))),
    );
    // The sign of a zero depends on the order of the additions.
    return isFloat(type) ? operate("+", result, literal("0.0", type)) : result;
  }

  /** Another shape with as many elements. */
  regrouped(shape) {
    const known = this.scope.variables.filter((variable) => sizeOf(variable.shape) === sizeOf(shape));
    const at = 1 + this.dice.below(shape.length);
    const halves = [sizeOf(shape.slice(at)), sizeOf(shape.slice(0, at))];
    return this.dice.pick([[sizeOf(shape)], shape.toReversed(), halves, ...known.map((variable) => variable.shape)]);
  }

  expansion(type, shape, part) {
    const axis = this.dice.pick(shape.flatMap((extent, at) => (extent === 1 ? [at] : [])));
    const operand = part(type, shape.toSpliced(axis, 1));
    return twin("expand($0, $1)", "np.expand_dims($0, axis_of(None, $1))", operand, this.scope.number(axis));
  }

  sliceOfResult(type, shape, part) {
    const whole = shape.map((extent) => extent + this.dice.pick([0, 0, 1, 2]));
    if (shape.length === 0 || (shape.length < 8 && this.dice.chance(0.3))) whole.unshift(2);
    const indices = !this.isTooLarge(whole) && this.scope.cut(whole, shape);
    return indices && twin("($0)[$1]", "read($0, np.s_[$1,])", part(type, whole), indices);
  }

  mapped(type, shape, part) {
    const source = this.dice.pick([type, this.dice.pick(NUMBERS)]);
    const body = this.binary(type, cast(type, same("e")), this.constant(type));
    return twin("map($0, lambda(e) { $1 })", "(lambda e: $1)($0)", part(source, shape), body);
  }

  generated(type, shape) {
    const { dice, scope } = this;
    if (dice.chance(0.2)) return twin("tensor($0, $1)", "np.full($0, $1)", scope.spell(shape), this.leaf(type, []));
    if (shape.length === 1 && dice.chance(0.4))
      return cast(type, twin("arange($0)", "np.arange(*checked([$0]))", scope.number(shape[0])));
    const names = shape.map((_, axis) => `k${axis}`);
    const position = names.map((name) => `${name} * ${1 + dice.below(5)}`).join(" + ");
    const source = dice.pick(
      scope.variables.filter((own) => own.type === type && /^t\d+$/.test(own.name.ndy) && !own.shape.includes(0)),
    );
    const pattern = "np.fromfunction(lambda $1: $2, checked($0), dtype=index)";
    if (!source)
      return twin(
        "tensor($0, lambda($1) { $2 })",
        pattern,
        scope.spell(shape),
        names,
        cast(type, same(`(${position})`)),
      );
    const indices = source.shape.map((extent, axis) => `(${position} + ${axis}) % ${extent}`);
    const element = twin("$0[$1]", "gather($0.v, $1)", source.name, indices);
    const capture = dice.chance(0.5) ? `[&${source.name.ndy}]` : "";
    return twin(`tensor($0, lambda${capture}($1) { $2 })`, pattern, scope.spell(shape), names, element);
  }
}
