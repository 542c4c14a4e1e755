// The typed tree: names resolved, every borrow that is read through made explicit, and a type on every node.

import type { Service } from "../../dialect/interpreter/evaluate.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type { Leaves } from "../../dialect/meaning/data.ts";
import type { Scalar } from "../../dialect/meaning/scalars.ts";
import type { FunctionDecl } from "./items.ts";
import type { Ty } from "./types.ts";
import { kindOf } from "./types.ts";

export interface Variable {
  readonly name: string;
  readonly type: Ty;
  readonly mutable: boolean;
  readonly loc: Location;
  /** `attr[Scoped]` was written on its `let`. */
  readonly scoped?: boolean;
  /** For one that the compiler declares. */
  readonly origin?: "iterator";
}

/** A function with its template's arguments. */
export interface FunctionRef {
  readonly decl: FunctionDecl;
  readonly typeArgs: readonly Ty[];
  /** For a `BlameCaller` function, which is compiled for each use: that use, where its panics are reported. */
  readonly site?: Location;
}

/** What was computed while compiling. */
export interface Computed {
  readonly name: string;
  readonly type: Ty;
  readonly leaves: Leaves;
  readonly loc: Location;
}

export type ReductionName =
  "sum" | "prod" | "mean" | "var" | "std" | "amax" | "amin" | "argmax" | "argmin" | "all" | "any";
export type ComparisonName = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** What the emitter builds by itself. It has a row for each. */
export type IntrinsicName =
  | "print"
  | "eprint"
  | "toStr"
  | "toSci"
  | "plainText"
  | "concat"
  | "assert"
  | "panic"
  | "copy"
  | "move"
  | "drop"
  | "swap"
  | "replace"
  | "asMutable"
  | "bound"
  | "toBits"
  | "fromBits"
  | "vec"
  | `vec.${"push" | "insert" | "remove" | "swap" | "clear" | "pop"}`
  | `tensor.${"fill" | "list" | "generate"}`
  | "map"
  | "arange"
  | "len"
  | "shape"
  | "dim"
  | "reshape"
  | "expand"
  | "transpose"
  | "permute"
  | "join"
  | "broadcastTo"
  | "splitAt"
  | "generate"
  | "elementAt"
  | "spliced"
  | "axisOf"
  | "productOf"
  | "require"
  | "sameShape"
  | "storeAlong"
  | "dot"
  | "matmul"
  | ReductionName
  | `${"sum" | "amax" | "amin"}Lanes`
  | "shuffle"
  | "widenedDot"
  | "overlay"
  | "prefetch"
  | "splat"
  | "load"
  | "store";

export interface Capture {
  /** Its name inside the lambda. */
  readonly variable: Variable;
  /** What is stored, evaluated where the lambda is made. */
  readonly value: Expr;
  /** `value` is a borrow, and `variable` names its target. */
  readonly isBorrow: boolean;
}

export interface Range {
  readonly kind: "range";
  readonly start?: Expr;
  readonly end?: Expr;
  readonly step?: Expr;
}

export type Pattern = { readonly loc: Location; readonly type: Ty } & (
  | { kind: "wildcard" }
  | { kind: "binding"; variable: Variable; mode: BindingMode }
  | { kind: "literal"; value: Expr }
  | { kind: "tuple"; parts: Pattern[] }
  | { kind: "case"; index: number; payload: Pattern }
  | { kind: "either"; options: Pattern[] }
  /** The subject is a borrow, and `target` is matched against what it points to. */
  | { kind: "through"; target: Pattern }
);

/** `plain` binds an owner or a view, according to whether the subject is a value or a place. A guard has a `borrow` for a `&mut`. */
export type BindingMode = "plain" | "mutableBorrow" | "borrow";

export interface Arm {
  readonly pattern: Pattern;
  /** It has the arm's pattern with variables of its own, which only look. */
  readonly guard?: { readonly pattern: Pattern; readonly condition: Expr };
  readonly body: Expr;
}

/** Where operands are not evaluated in the order that their taker has them in: the position of each there. */
export type Positions = readonly number[];

export interface LoopOptions {
  readonly parallel: boolean;
  readonly fastMath: boolean;
}

export type Expr = {
  readonly loc: Location;
  readonly type: Ty;
} /** `isFromEnd` marks an integer that is written with a minus sign. */ & (
  | { kind: "constant"; value: Scalar; digits?: string; isFromEnd?: boolean; data?: Computed }
  | { kind: "string"; value: string }
  /** A borrow of read-only data. */
  | { kind: "global"; data: Computed }
  /** Code that runs while compiling calls the compiler. */
  | { kind: "service"; service: Service; args: Expr[] }
  | { kind: "variable"; variable: Variable }
  | { kind: "field"; base: Expr; index: number }
  | { kind: "element"; base: Expr; indices: Expr[] }
  /** `base[index]` through the trait `Index`. */
  | { kind: "indexed"; base: Expr; index: Expr; at: FunctionRef; atMut?: FunctionRef }
  /** It has no indices for the trailing axes that are left out. */
  | { kind: "slice"; base: Expr; indices: (Expr | Range)[] }
  /** `@b`. An implicit one reads through the borrow without copying its target. */
  | { kind: "access"; base: Expr; implicit: boolean }
  /** Only an argument, a receiver, and what the compiler itself borrows, may be an r-value. Only a written one may be a window. */
  | { kind: "borrow"; target: Expr; mutable: boolean; allowsValue: boolean; isWritten?: boolean }
  | { kind: "aggregate"; parts: Expr[]; positions?: Positions }
  | { kind: "case"; index: number; payload: Expr }
  /** A method's receiver is the first argument, but is borrowed or copied last. */
  | { kind: "call"; callee: FunctionRef; args: Expr[]; hasReceiver?: boolean; positions?: Positions }
  | { kind: "callValue"; callee: Expr; args: Expr[] }
  | { kind: "function"; callee: FunctionRef }
  | { kind: "lambda"; captures: Capture[]; params: Variable[]; body: Expr; name?: string }
  /** Inside `let rec f`, the name `f`. */
  | { kind: "self" }
  /** An operator or a function of scalars, which also maps over tensors and vectors. */
  | { kind: "elementwise"; operation: string; args: Expr[] }
  | {
      kind: "intrinsic";
      name: IntrinsicName | ComparisonName;
      args: Expr[];
      helper?: FunctionDecl;
      axes?: readonly number[];
    }
  /** `operation` is the `+` of `+=`, and `method` the function that a trait gives for it. */
  | { kind: "assign"; target: Expr; value: Expr; operation?: string; method?: FunctionRef }
  | { kind: "block"; statements: Statement[]; result?: Expr }
  | { kind: "if"; branches: { condition: Expr; body: Expr }[]; otherwise: Expr }
  | { kind: "match"; subject: Expr; arms: Arm[] }
  /** `isEndless` marks a `while(true)` that no `break` leaves. */
  | { kind: "while"; condition: Expr; body: Expr; isEndless: boolean; options: LoopOptions }
  | { kind: "for"; counter: Pattern; start: Expr; end: Expr; step?: Expr; body: Expr; options: LoopOptions }
  /** Over a tensor of rank 2 or more it binds rows, and with `chunk`, so many of them at a time. */
  | { kind: "forIn"; pattern: Pattern; source: Expr; chunk?: Expr; body: Expr; options: LoopOptions }
  | { kind: "return"; value: Expr }
  /** `skips` counts the loops of generated code that lie between it and its own. */
  | { kind: "break"; skips?: number }
  | { kind: "continue"; skips?: number }
  /** Its meaning depends on a type that was still unknown; the solver fills it in. */
  | { kind: "deferred"; resolved?: Expr }
  /** What stands for an expression with an error. It is any value or place of its type, or else it never ends. */
  | { kind: "error"; isPlace?: boolean; diverges?: boolean; operands?: Expr[] }
);

export type ExprOf<K extends Expr["kind"]> = Extract<Expr, { kind: K }>;

export type Statement =
  Expr | { readonly kind: "let"; readonly pattern: Pattern; readonly value: Expr; readonly loc: Location };

export interface Body {
  readonly params: readonly Variable[];
  readonly body: Expr;
  /** It has error nodes. */
  readonly isPartial?: boolean;
}

export function settled(expr: Expr): Expr {
  return expr.kind === "deferred" && expr.resolved ? settled(expr.resolved) : expr;
}

/** Whether it names a place: a variable, what a borrow points to, or a field or an element of those. */
export function isPlace(source: Expr): boolean {
  const expr = settled(source);
  if (expr.kind === "field" || expr.kind === "element") return isPlace(expr.base);
  return expr.kind === "error" ? expr.isPlace === true : ["variable", "access", "indexed"].includes(expr.kind);
}

/** The tensor that a slice or a change of axes is taken from. */
export function viewedBy(source: Expr): Expr | undefined {
  const expr = settled(source);
  if (expr.kind === "slice") return kindOf(expr.type) === "tensor" ? expr.base : undefined;
  return expr.kind === "intrinsic" && (expr.name === "transpose" || expr.name === "permute") ? expr.args[0] : undefined;
}

/** Whether a borrow of it is a window. */
export function isWindow(expr: Expr): boolean {
  const base = viewedBy(expr);
  return base !== undefined && (isPlace(base) || isWindow(base));
}

export const isFromEnd = (expr: Expr | undefined): boolean => {
  const known = expr && settled(expr);
  return known?.kind === "constant" && known.isFromEnd === true;
};

/** The expressions directly inside one. */
export function childrenOf(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case "field":
    case "access":
      return [expr.base];
    case "indexed":
      return [expr.base, expr.index];
    case "element":
    case "slice":
      return [
        expr.base,
        ...expr.indices.flatMap((index) =>
          index.kind === "range" ? [index.start, index.end, index.step].flatMap((part) => part ?? []) : index,
        ),
      ];
    case "borrow":
      return [expr.target];
    case "aggregate":
      return expr.parts;
    case "case":
      return [expr.payload];
    case "call":
    case "elementwise":
    case "service":
    case "intrinsic":
      return expr.args;
    case "callValue":
      return [expr.callee, ...expr.args];
    case "lambda":
      return [...expr.captures.map(({ value }) => value), expr.body];
    case "assign":
      return [expr.value, expr.target];
    case "block":
      return [
        ...expr.statements.map((part) => (part.kind === "let" ? part.value : part)),
        ...(expr.result ? [expr.result] : []),
      ];
    case "if":
      return [...expr.branches.flatMap(({ condition, body }) => [condition, body]), expr.otherwise];
    case "match":
      return [expr.subject, ...expr.arms.flatMap(({ guard, body }) => (guard ? [guard.condition, body] : [body]))];
    case "while":
      return [expr.condition, expr.body];
    case "for":
      return [expr.start, expr.end, ...(expr.step ? [expr.step] : []), expr.body];
    case "forIn":
      return [expr.source, ...(expr.chunk ? [expr.chunk] : []), expr.body];
    case "return":
      return [expr.value];
    case "deferred":
      return expr.resolved ? [expr.resolved] : [];
    case "error":
      return expr.operands ?? [];
    case "constant":
    case "string":
    case "global":
    case "variable":
    case "function":
    case "self":
    case "break":
    case "continue":
      return [];
  }
}

/** A pattern and all those inside it. */
export function patternsIn(pattern: Pattern): Pattern[] {
  const inner =
    pattern.kind === "tuple"
      ? pattern.parts
      : pattern.kind === "either"
        ? pattern.options
        : pattern.kind === "case"
          ? [pattern.payload]
          : pattern.kind === "through"
            ? [pattern.target]
            : [];
  return [pattern, ...inner.flatMap(patternsIn)];
}
