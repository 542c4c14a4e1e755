// Ops that are short for others. They make a dump read like its program, and let in more of upstream's dialects.
// The checks and insert-drops see them as they are; `expansions/` says what each stands for.

import { CONVERSIONS, classOf, NUMBER, OPERATORS, type Operator, yieldOf } from "../expansions/operators.ts";
import { attributeOf } from "../ir/attributes.ts";
import type { Operation } from "../ir/graph.ts";
import {
  BOOL,
  bitWidth,
  contentType,
  expectType,
  INDEX,
  isHalf,
  isScalar,
  rankOf,
  refType,
  scalarIn,
  shapedLike,
  type Type,
  tensorType,
} from "../ir/types.ts";
import {
  A_BOOL,
  A_STRING,
  AN_ELEMENT,
  AN_INDEX,
  ANY,
  either,
  FLOATS,
  INTEGERS,
  kind,
  matches,
  place,
  ref,
  satisfying,
  T,
  variable,
} from "./constraints.ts";
import {
  borrows,
  consumes,
  defineOps,
  expectTypes,
  flag,
  mixed,
  type OpDeclaration,
  optional,
  reads,
  required,
  type Syntax,
  typesOf,
  variadic,
} from "./definition.ts";
import { selectedField } from "./ownership.ts";
import { conversion, FASTMATH, PLAIN, SIZED } from "./scalars.ts";
import { elementwise, expectOpenExtents, family } from "./shared.ts";
import { CAST, SHOWS_NOTHING, showsOperand, showsResult } from "./syntaxes.ts";
import { expectIndices } from "./tensors.ts";

const A_TENSOR = kind("tensor");
const AGGREGATE = either(kind("struct"), kind("tuple"));
const TENSOR_OR_SCALAR = either(A_TENSOR, AN_ELEMENT);

/** The language's operator for each op. */
export const OPERATOR_OPS = {
  add: "+",
  sub: "-",
  mul: "*",
  div: "/",
  rem: "%",
  and: "&",
  or: "|",
  xor: "^",
  shl: "<<",
  shr: ">>",
  neg: "negate",
  not: "!",
  eq: "==",
  ne: "!=",
  lt: "<",
  le: "<=",
  gt: ">",
  ge: ">=",
} as const;

/** The operator or the built-in function that an op applies to each element. */
export const operatorOf = (op: Operation): string =>
  op.string("function") || OPERATOR_OPS[op.name.slice("nadyaCore.".length) as keyof typeof OPERATOR_OPS];

const widestRank = (types: readonly Type[]): number =>
  Math.max(0, ...types.map((type) => (type.kind === "tensor" ? type.rank : 0)));

/** A real operand goes with a complex one, and a mask with any. */
const leadingElement = (types: readonly Type[]): Type =>
  types.map(scalarIn).find((element) => element.kind === "complex") ?? scalarIn(types[types.length - 1]);

function verifyOperands(op: Operation): string | false {
  const name = operatorOf(op);
  const operator = CONVERSIONS.get(name) ?? OPERATORS.get(name);
  if (!operator || operator.arity !== op.operands.length)
    return `there is no function \`${name}\` of ${op.operands.length} operand(s)`;
  const elements = op.operands.map(({ type }) => scalarIn(type));
  const last = leadingElement(elements);
  const wanted = elements.map((own, index) =>
    name === "select" ? (index === 0 ? BOOL : last) : last.kind === "complex" && own === last.element ? own : last,
  );
  const element = CONVERSIONS.has(name) ? scalarIn(op.result.type) : yieldOf(operator, last);
  if (!(classOf(last) & operator.accepts) || (operator.yields === "complex" && isHalf(last)))
    return `does not work on ${last.text}`;
  const isConvertible =
    name === "bitcast"
      ? classOf(element) & NUMBER && bitWidth(element) === bitWidth(last)
      : name !== "cast" || last.kind !== "complex" || element.kind === "complex";
  if (!isConvertible) return `cannot convert ${last.text} to ${element.text}`;
  const rank = widestRank(typesOf(op.operands));
  return rank === 0
    ? "needs a tensor"
    : (expectTypes("the elements", elements, wanted) ??
        expectTypes("the result", [op.result.type], [tensorType(element, rank)]) ??
        false);
}

const BROADCASTING = {
  result: A_TENSOR,
  effect: "panics",
  traits: ["broadcasts"],
  verify: verifyOperands,
} satisfies Partial<OpDeclaration>;
const FAST = { fast: flag("the arithmetic may be reordered and fused") };

function operatorOp(name: keyof typeof OPERATOR_OPS): OpDeclaration {
  const operator = OPERATOR_OPS[name];
  const { arity, yields } = OPERATORS.get(operator) as Operator;
  return {
    ...BROADCASTING,
    summary: `The language's \`${operator === "negate" ? "-" : operator}\` on each element${arity > 1 ? ". Shapes broadcast as in NumPy, or else it panics" : ""}.`,
    operands: (arity > 1 ? ["left", "right"] : ["value"]).map((operand) => reads(operand, TENSOR_OR_SCALAR)),
    attributes: FAST,
    infer: ({ operandTypes }) => [tensorType(yields ? BOOL : leadingElement(operandTypes), widestRank(operandTypes))],
  };
}

const twoResults = (second: (type: Type) => Type, syntax: Syntax): OpDeclaration => ({
  ...elementwise(
    2,
    satisfying("a signless integer", (type) => isScalar(type) && matches(INTEGERS, type, {})),
    syntax,
  ),
  result: ANY,
  infer: ({ operandTypes: [type] }) => [type, second(type)],
});

export const COMPOSITE_OPS = defineOps(
  {
    ...family("nadyaCore", Object.keys(OPERATOR_OPS) as (keyof typeof OPERATOR_OPS)[], operatorOp),
    "nadyaCore.apply": {
      ...BROADCASTING,
      summary:
        "A built-in function of the language on each element, such as `sqrt`, `select` or `cast`. Shapes broadcast.",
      operands: [mixed(reads("arguments", TENSOR_OR_SCALAR))],
      attributes: { function: required("string"), ...FAST },
    },
    "nadyaCore.literal": {
      summary: "Makes a tensor whose shape and elements are constants.",
      operands: [],
      result: A_TENSOR,
      infer: ({ attributes }) => {
        const value = attributeOf(attributes.value, "elements");
        return [value && value.shape.length > 0 ? tensorType(value.element, value.shape.length) : undefined];
      },
      attributes: { value: required("elements") },
      effect: "memory",
    },
    "nadyaCore.fill": {
      summary: "Makes a tensor with one value at every index. A bad extent panics.",
      operands: [reads("value", AN_ELEMENT), variadic(reads("extents", AN_INDEX))],
      result: A_TENSOR,
      infer: ({ operandTypes: [element, ...extents] }) => [
        extents.length > 0 ? tensorType(element, extents.length) : undefined,
      ],
      effect: "panics",
    },
    "nadyaCore.shaped": {
      summary:
        "Makes a tensor from its extents and then its elements in row-major order. It panics unless they fill it.",
      operands: [mixed(reads("parts", AN_ELEMENT))],
      result: A_TENSOR,
      attributes: { values: optional("elements", "the elements, if all are constants") },
      effect: "panics",
      verify: (op) => {
        const { rank, element } = expectType(op.result.type, "tensor");
        const wanted = [
          ...Array(rank).fill(INDEX),
          ...(op.has("values") ? [] : op.operands.slice(rank).map(() => element)),
        ];
        return (
          expectTypes("the operands", typesOf(op.operands), wanted) ??
          (op.has("values") && op.elements("values")?.element !== element && "`values` must be of the elements' type")
        );
      },
    },
    "nadyaCore.make": {
      summary: "Makes a struct or a tuple from its fields. Their type changes at most 7 times; `insert` takes any.",
      operands: [mixed(consumes("fields", ANY))],
      result: AGGREGATE,
      effect: "memory",
      verify: (op, { facts }) => expectTypes("the fields", typesOf(op.operands), facts.fields(op.result.type)),
    },
    "nadyaCore.part": {
      summary:
        "Copies a field of a value that is in no variable, and that nothing else uses. The value holds no borrow.",
      operands: [reads("whole", AGGREGATE)],
      result: ANY,
      traits: ["declaredResult"],
      infer: (sketch) => [selectedField(sketch)],
      attributes: { index: required("integer") },
      effect: "any",
      verify: (op, { facts }): string | false => {
        const [whole] = op.operands;
        const isAlone: boolean =
          whole.block === op.block &&
          !whole.definedBy("nadyaCore.read") &&
          whole.users.every((user) => user === op || (user.name === "nadyaCore.drop" && user.block === op.block));
        return (
          !(isAlone && !facts.holdsBorrows(whole.type) && facts.isCopyable(op.result.type)) &&
          "needs a copyable field of an owned value that only it uses, and that holds no borrow"
        );
      },
    },
    "nadyaCore.split": {
      summary:
        "Lends a tensor once, as two windows: before and from a position on an axis, which must be at most its extent.",
      operands: [borrows("source", place(A_TENSOR)), reads("position", AN_INDEX)],
      result: ref(A_TENSOR),
      resultCount: 2,
      infer: ({ operandTypes: [source], attributes }) =>
        Array(2).fill(refType(contentType(source), attributes.mut === true)),
      attributes: { axis: required("integer"), mut: flag("as on `borrow`") },
      effect: "memory",
      verify: (op) =>
        !(op.integer("axis") >= 0 && op.integer("axis") < rankOf(contentType(op.operands[0].type))) &&
        "has no such axis",
    },
    "nadyaCore.append": {
      summary: "Joins two strings, and takes both.",
      operands: [consumes("left", A_STRING), consumes("right", A_STRING)],
      result: A_STRING,
      effect: "memory",
    },

    "cf.assert": {
      summary: "Panics with the message unless the condition holds.",
      operands: [reads("condition", A_BOOL)],
      attributes: { msg: required("string") },
      effect: "panics",
      syntax: { ...SHOWS_NOTHING, format: "$operand , $message $attributes" },
    },
    "tensor.empty": {
      summary: "Makes a tensor whose elements are open.",
      operands: [variadic(reads("extents", AN_INDEX))],
      result: A_TENSOR,
      effect: "panics",
      verify: expectOpenExtents,
      syntax: showsResult("( $operands ) $attributes : $type"),
    },
    "tensor.insert": {
      summary: "Makes a tensor that differs from another in one element.",
      operands: [
        reads("value", AN_ELEMENT),
        reads("tensor", variable("T", A_TENSOR)),
        variadic(reads("indices", AN_INDEX)),
      ],
      result: variable("T", A_TENSOR),
      effect: "panics",
      verify: (op) =>
        expectIndices(op, op.result.type, 2) ||
        expectTypes("the value", [op.operands[0].type], [scalarIn(op.result.type)]),
      syntax: showsResult("$operand into $operand [ $operands ] $attributes : $type"),
    },
    "tensor.from_elements": {
      summary: "Makes a tensor of a static shape from its elements.",
      operands: [variadic(reads("elements", AN_ELEMENT))],
      result: A_TENSOR,
      effect: "memory",
      verify: ({ operands, result: { type } }) => {
        const { shape, element } = expectType(type, "tensor");
        return (
          (shape.includes(-1) ||
            shape.reduce((a, b) => a * b, 1) !== operands.length ||
            operands.some((operand) => operand.type !== element)) &&
          "needs a static shape, and one operand for each element"
        );
      },
      syntax: showsResult("$operands $attributes : $type"),
    },
    "tensor.cast": {
      summary: "Makes the same tensor, of a type that gives more or fewer of its extents.",
      operands: [reads("source", A_TENSOR)],
      result: A_TENSOR,
      effect: "memory",
      verify: ({ operands: [{ type }], result }) =>
        (scalarIn(type) !== scalarIn(result.type) || rankOf(type) !== rankOf(result.type)) &&
        "keeps the elements' type and the rank",
      syntax: CAST,
    },
    "tensor.dim": {
      summary: "The extent of an axis.",
      operands: [reads("tensor", A_TENSOR), reads("axis", AN_INDEX)],
      result: AN_INDEX,
      effect: "memory",
      syntax: showsOperand("$attributes $operands : $type", 0, () => [INDEX]),
    },
    ...family("arith", ["ceildivsi", "ceildivui", "floordivsi"], () => elementwise(2, INTEGERS, PLAIN)),
    ...family("arith", ["fptosi", "fptoui"], () => conversion(FLOATS, SIZED)),
    "arith.addui_extended": twoResults(() => BOOL, {
      format: "$operands $attributes : $types",
      shown: (op) => typesOf(op.results),
      results: (shown) => shown,
    }),
    ...family("arith", ["mulsi_extended", "mului_extended"], () =>
      twoResults((type) => type, {
        ...showsResult("$operands $attributes : $type"),
        results: ([type]) => [type, type],
      }),
    ),
    "math.absi": elementwise(1, INTEGERS, PLAIN),
    "math.ipowi": elementwise(2, INTEGERS, PLAIN),
    "math.rsqrt": elementwise(1, FLOATS, PLAIN, FASTMATH),
    "math.fpowi": {
      summary: "A float to the power of an integer.",
      operands: [reads("base", variable("T", FLOATS)), reads("power", SIZED)],
      result: T,
      attributes: FASTMATH,
      effect: "none",
      verify: ({ operands: [base, power] }) =>
        shapedLike(base.type, scalarIn(power.type)) !== power.type && "both operands must have one shape",
      syntax: {
        format: "$operands $fastmath $attributes : $types",
        shown: (op) => typesOf(op.operands),
        results: (shown) => shown.slice(0, 1),
      },
    },
  },
  "composite",
);
