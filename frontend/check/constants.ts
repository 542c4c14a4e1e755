// The value of a `const` item. Arithmetic on literals is exact, and with no suffix it is typed at each use like a
// literal. Anything else is computed by the interpreter.

import { COMPARISONS, OPERATORS, SCALAR } from "../../dialect/expansions/operators.ts";
import type { ErrorCode } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { BOOL, bitWidth, F64, type Type } from "../../dialect/ir/types.ts";
import { isFloatName } from "../../dialect/meaning/scalar-types.ts";
import { integerRange, integerToFloat, normalize, type Scalar, saturate } from "../../dialect/meaning/scalars.ts";
import { ORDERINGS } from "../../dialect/ops/scalars.ts";
import { OPS } from "../../dialect/ops/table.ts";
import { utf8Length } from "../../dialect/text/strings.ts";
import type * as ast from "../syntax/ast.ts";
import { computeConstant, INVALID } from "./computed.ts";
import type { ConstDecl, FileScope } from "./items.ts";
import { warnIfNoQuote } from "./lints.ts";
import { checkRange, numberAs, readNumber } from "./literals.ts";
import type { Program } from "./program.ts";
import { resolveType } from "./resolve-type.ts";
import type { Computed } from "./tree.ts";
import { BOOLEAN, FLOAT, INTEGER, SCALAR_TYPES, scalar, show } from "./types.ts";

export interface Constant {
  /** Nothing if it had an error. */
  readonly value: Scalar | string | undefined;
  /** As in a literal, for as long as no arithmetic has been done on it. */
  readonly digits?: string;
  /** A scalar's name or `string`; nothing for an untyped number. */
  readonly type?: string;
  /** If the interpreter computed it. Only a scalar or a string has a `value` too. */
  readonly data?: Computed;
}

export const BUILTIN_CONSTANTS: ReadonlyMap<string, Constant> = new Map([
  ["PI", { value: Math.PI }],
  ["INF", { value: Infinity }],
  ["NAN", { value: Number.NaN }],
]);

const UNTYPED_BITS = 1024n;

/** Ends an evaluation whose error has been reported. */
class Abandoned extends Error {}
class NotArithmetic extends Error {}

export function constantValue(program: Program, decl: ConstDecl): Constant {
  const { constants } = program;
  if (!constants.has(decl)) {
    constants.set(decl, undefined);
    constants.set(decl, new Evaluator(program, decl.unit).item(decl.syntax) ?? computeConstant(program, decl));
  }
  const known = constants.get(decl);
  if (known) return known;
  const open = [...constants.keys()].filter((other) => !constants.get(other));
  const chain = [...open.slice(open.indexOf(decl)), decl].map(({ name }) => name).join(" -> ");
  program.diagnostics.error("cycle", decl.loc, `the constant \`${decl.name}\` depends on itself: ${chain}`);
  return INVALID;
}

interface Valid {
  readonly value: Scalar | string;
  readonly digits?: string;
  readonly type?: string;
}

const truth = (holds: boolean): Valid => ({ value: holds ? 1n : 0n, type: "bool" });
const classOf = ({ value, type }: Valid): number =>
  type === "bool" ? BOOLEAN : typeof value === "bigint" ? INTEGER : typeof value === "number" ? FLOAT : 0;
const typeName = (constant: Valid): string => constant.type ?? (classOf(constant) === FLOAT ? "f64" : "i32");

const isArithmetic = (expr: ast.Expr): expr is ast.ExprOf<"binary"> =>
  expr.kind === "binary" && ["+", "-", "*", "/", "%"].includes(expr.operator);

class Evaluator {
  private locals = new Map<string, Valid>();

  constructor(
    private readonly program: Program,
    private readonly unit: FileScope,
  ) {}

  item({ value, type }: ast.Const): Constant | undefined {
    try {
      return this.annotated(value, type);
    } catch (error) {
      if (error instanceof Abandoned) return INVALID;
      if (error instanceof NotArithmetic) return undefined;
      throw error;
    }
  }

  private annotated(value: ast.Expr, type: ast.TypeExpr | undefined): Valid {
    if (!type) return this.evaluate(value);
    const name = this.nameOf(type);
    if (name !== "string" && !SCALAR_TYPES.has(name)) this.notConstant();
    return this.convert(isFloatName(name) ? this.asFloat(value) : this.evaluate(value), name, value);
  }

  /** Where a float is wanted, the integer literals of arithmetic stand for floats, as they do outside constants. */
  private asFloat(expr: ast.Expr): Valid {
    if (expr.kind === "group") return this.asFloat(expr.inner);
    if (expr.kind === "unary" && expr.operator === "-") return this.apply("negate", [this.asFloat(expr.operand)], expr);
    if (isArithmetic(expr)) return this.apply(expr.operator, [this.asFloat(expr.left), this.asFloat(expr.right)], expr);
    const constant = this.evaluate(expr);
    return constant.type
      ? constant
      : {
          value: Number(constant.value),
          digits: constant.digits ?? (typeof constant.value === "bigint" ? String(constant.value) : undefined),
        };
  }

  private operands({ left, right }: ast.ExprOf<"binary">): Valid[] {
    const values = [this.evaluate(left), this.evaluate(right)];
    if (!values.some((value) => classOf(value) === FLOAT)) return values;
    return [left, right].map((side, at) =>
      classOf(values[at]) === INTEGER && !values[at].type ? this.asFloat(side) : values[at],
    );
  }

  private nameOf(type: ast.TypeExpr): string {
    const name = show(
      resolveType({ program: this.program, unit: this.unit, params: new Map() }, type),
      (decl) => `type ${decl.name}`,
    );
    if (name === "_") throw new Abandoned();
    return name;
  }

  private fail(where: ast.Node, message: string, code: ErrorCode = "type-mismatch"): never {
    this.program.diagnostics.error(code, where.loc, message);
    throw new Abandoned();
  }

  private evaluate(expr: ast.Expr): Valid {
    switch (expr.kind) {
      case "number":
        return this.literal(expr, false);
      case "string":
        return { value: expr.value, type: "string" };
      case "bool":
        return truth(expr.value);
      case "group":
        return this.evaluate(expr.inner);
      case "name":
      case "field":
        return this.named(expr);
      case "unary":
        warnIfNoQuote(this.program.diagnostics, expr);
        if (expr.operator === "-" && expr.operand.kind === "number") return this.literal(expr.operand, true);
        return this.apply(expr.operator === "-" ? "negate" : expr.operator, [this.evaluate(expr.operand)], expr);
      case "binary":
        if (expr.operator !== "&&" && expr.operator !== "||") {
          return this.apply(expr.operator, this.operands(expr), expr);
        }
        return truth(
          expr.operator === "&&"
            ? this.holds(expr.left) && this.holds(expr.right)
            : this.holds(expr.left) || this.holds(expr.right),
        );
      case "if":
        return this.evaluate(
          expr.branches.find(({ condition }) => this.holds(condition))?.body ?? expr.otherwise ?? this.notConstant(),
        );
      case "block":
        return this.block(expr);
      case "call":
        return this.call(expr);
      default:
        return this.notConstant();
    }
  }

  private notConstant(): never {
    throw new NotArithmetic();
  }

  private holds(condition: ast.Expr): boolean {
    return this.convert(this.evaluate(condition), "bool", condition).value === 1n;
  }

  private block({ statements }: ast.ExprOf<"block">): Valid {
    const outer = this.locals;
    this.locals = new Map(outer);
    for (const statement of statements.slice(0, -1)) {
      if (statement.kind !== "let" || statement.pattern.kind !== "name") this.notConstant();
      this.locals.set(statement.pattern.name.text, this.annotated(statement.value, statement.type));
    }
    const last = statements.at(-1);
    const result = last && last.kind !== "let" ? this.evaluate(last) : this.notConstant();
    this.locals = outer;
    return result;
  }

  private literal({ text, loc }: ast.ExprOf<"number">, isNegated: boolean): Valid {
    const literal = readNumber(text, loc, this.program.diagnostics);
    if (!literal) throw new Abandoned();
    const untyped = { value: isNegated ? -literal.value : literal.value, digits: literal.digits };
    return literal.type ? this.convert(untyped, literal.type, { loc }) : untyped;
  }

  private named(expr: ast.Expr): Valid {
    const pathOf = (part: ast.Expr): ast.Name[] =>
      part.kind === "name"
        ? [part.name]
        : part.kind === "field"
          ? [...pathOf(part.base), part.name]
          : this.notConstant();
    const path = pathOf(expr);
    const bare = path.length === 1 ? path[0].text : "";
    const simple =
      this.locals.get(bare) ??
      (this.program.lookup(this.unit, bare, "values") ? undefined : BUILTIN_CONSTANTS.get(bare));
    if (simple) return simple as Valid;
    const prefix = path
      .slice(0, -1)
      .map(({ text }) => text)
      .join(".");
    const found = bare
      ? this.program.lookup(this.unit, bare, "values")
      : this.unit.imports.get(prefix)?.values.get(path[path.length - 1].text);
    if (found?.kind !== "const") this.notConstant();
    this.program.resolvePath(this.unit, path, "values", "constant");
    const { data, ...constant } = constantValue(this.program, found);
    if (constant.value === undefined) throw data ? new NotArithmetic() : new Abandoned();
    return constant as Valid;
  }

  private call(expr: ast.ExprOf<"call">): Valid {
    const callee = expr.callee.kind === "instance" ? expr.callee.template : expr.callee;
    if (callee.kind !== "name" || this.program.lookup(this.unit, callee.name.text, "values")) this.notConstant();
    const name = callee.name.text;
    if (!OPERATORS.has(name) && !["len", "lanes", "cast"].includes(name)) this.notConstant();
    const args = expr.args.map((arg) => this.evaluate(arg));
    if (name === "len" && args.length === 1 && typeof args[0].value === "string")
      return { value: BigInt(utf8Length(args[0].value)), type: "index" };
    if (expr.callee.kind !== "instance") return this.apply(name, args, expr);
    const lanes =
      name === "lanes" && args.length === 0 && this.program.lanesOf(scalar(this.nameOf(expr.callee.args[0])));
    if (lanes) return { value: BigInt(lanes) };
    if (name !== "cast" || args.length !== 1) this.notConstant();
    const type = this.nameOf(expr.callee.args[0]);
    const target = SCALAR_TYPES.get(type);
    const { value } = args[0];
    if (!target || typeof value === "string") this.notConstant();
    return { value: castScalar(value, target), type };
  }

  /** Gives an untyped number a type, or checks the type that it has. */
  private convert(constant: Valid, type: string, where: ast.Node): Valid {
    if (constant.type === type) return constant;
    const target = SCALAR_TYPES.get(type);
    const { value } = constant;
    if (constant.type || !target || target === BOOL || (typeof value === "number" && target.kind !== "float")) {
      this.fail(where, `expected \`${type}\`, found \`${typeName(constant)}\``);
    }
    const number = { value: value as Scalar, digits: constant.digits };
    if (!checkRange(number, target, where.loc, this.program.diagnostics)) throw new Abandoned();
    return { value: numberAs(number, target), type };
  }

  private apply(name: string, given: Valid[], where: ast.Node): Valid {
    const operation = OPERATORS.get(name);
    if (
      !operation ||
      operation.arity !== given.length ||
      !(operation.float || operation.exact || operation.yields === "bool")
    )
      this.notConstant();
    const type = given.find((arg) => arg.type)?.type;
    const wantsFloat = (operation.accepts & SCALAR) === FLOAT || given.some((arg) => classOf(arg) === FLOAT);
    const args = given.map(
      (arg): Valid => (type ? this.convert(arg, type, where) : wantsFloat ? { value: Number(arg.value) } : arg),
    );
    const [a, b, c] = args.map((arg) => arg.value);
    const comparison = COMPARISONS.get(name);
    if (comparison) return truth(ORDERINGS[comparison](a, b));
    if (name === "+" && typeof a === "string") {
      if (a.length + (b as string).length > LIMITS.constantBytes)
        this.fail(where, "this string is too long", "limit-exceeded");
      return { value: a + b, type };
    }
    if (!(classOf(args[0]) & operation.accepts))
      this.fail(where, `\`${name}\` does not work on \`${typeName(args[0])}\``);
    const target = type ? SCALAR_TYPES.get(type) : undefined;
    if (name === "isNan") return truth(Number.isNaN(a));
    if (typeof a === "number") {
      const rule = OPS[operation.float ?? "arith.addf"].compute?.(target ?? F64, target ?? F64, 0);
      return {
        value: rule?.(a, b as number, c as number) as number,
        digits: name === "negate" ? args[0].digits : undefined,
        type,
      };
    }
    return { value: this.integer(name, [a, b, c] as bigint[], target, where), type };
  }

  private integer(name: string, [a, b, c]: bigint[], type: Type | undefined, where: ast.Node): bigint {
    if ((name === "/" || name === "%") && (b === 0n || (type && b === -1n && a === integerRange(type)[0]))) {
      this.fail(where, b === 0n ? "this constant divides by zero" : "this division overflows", "literal-range");
    }
    const isShift = name === "<<" || name === ">>";
    if (isShift && !type && (b < 0n || b > UNTYPED_BITS))
      this.fail(where, "this shift is out of range", "literal-range");
    const right = isShift && type ? b & BigInt(bitWidth(type) - 1) : b;
    const exact = OPERATORS.get(name)?.exact?.(a, right, c) as bigint;
    if (type) return normalize(exact, type);
    return BigInt.asIntN(Number(UNTYPED_BITS), exact) === exact
      ? exact
      : this.fail(where, "this constant is too large", "literal-range");
  }
}

function castScalar(value: Scalar, type: Type): Scalar {
  if (type === BOOL) return Number(value) === 0 ? 0n : 1n;
  if (typeof value === "bigint") return type.kind === "float" ? integerToFloat(value, type) : normalize(value, type);
  return type.kind === "float" ? normalize(value, type) : saturate(value, type);
}
