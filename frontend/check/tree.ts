// The typed tree: names resolved, every borrow that is read through made explicit, and a type on every node.

import type { Location } from "../../dialect/ir/location.ts";
import type { Scalar } from "../../dialect/meaning/scalars.ts";
import type { FunctionDecl } from "./items.ts";
import type { Ty } from "./types.ts";

export interface Variable {
  readonly name: string;
  readonly type: Ty;
  readonly mutable: boolean;
  readonly loc: Location;
  /** `attr[Scoped]` was written on its `let`. */
  readonly scoped?: boolean;
}

/** A function with its template's arguments. */
export interface FunctionRef {
  readonly decl: FunctionDecl;
  readonly typeArgs: readonly Ty[];
  /** For a `BlameCaller` function, which is compiled for each use: that use, where its panics are reported. */
  readonly site?: Location;
}

export type ReductionName = "sum" | "mean" | "amax" | "amin" | "argmax" | "argmin" | "all" | "any";
export type ComparisonName = "==" | "!=" | "<" | "<=" | ">" | ">=";

/** What the emitter builds by itself. It has a row for each. */
export type IntrinsicName =
  | "print"
  | "eprint"
  | "toStr"
  | "toSci"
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
  | "dot"
  | "matmul"
  | ReductionName
  | "sumLanes"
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
  /** The subject is a borrow, and `target` is matched against what it points to. */
  | { kind: "through"; target: Pattern }
);

/** `plain` binds an owner or a view, according to whether the subject is a value or a place. */
export type BindingMode = "plain" | "mutableBorrow";

export interface LoopOptions {
  readonly parallel: boolean;
  readonly fastMath: boolean;
}

export type Expr = { readonly loc: Location; readonly type: Ty } & (
  | { kind: "constant"; value: Scalar; digits?: string }
  | { kind: "string"; value: string }
  | { kind: "variable"; variable: Variable }
  | { kind: "field"; base: Expr; index: number }
  | { kind: "element"; base: Expr; indices: Expr[] }
  | { kind: "slice"; base: Expr; indices: (Expr | Range)[] }
  /** `@b`. An implicit one reads through the borrow without copying its target. */
  | { kind: "access"; base: Expr; implicit: boolean }
  /** Only a receiver, and what the compiler itself borrows, may be an r-value. */
  | { kind: "borrow"; target: Expr; mutable: boolean; allowsValue: boolean }
  | { kind: "aggregate"; parts: Expr[] }
  | { kind: "case"; index: number; payload: Expr }
  /** A method's receiver is the first argument, but is borrowed or copied last. */
  | { kind: "call"; callee: FunctionRef; args: Expr[]; hasReceiver?: boolean }
  | { kind: "callValue"; callee: Expr; args: Expr[] }
  | { kind: "function"; callee: FunctionRef }
  | { kind: "lambda"; captures: Capture[]; params: Variable[]; body: Expr; name?: string }
  /** Inside `let rec f`, the name `f`. */
  | { kind: "self" }
  /** An operator or a function of scalars, which also maps over tensors and vectors. */
  | { kind: "elementwise"; operation: string; args: Expr[] }
  | { kind: "intrinsic"; name: IntrinsicName | ComparisonName; args: Expr[]; helper?: FunctionRef }
  /** `operation` is the `+` of `+=`. */
  | { kind: "assign"; target: Expr; value: Expr; operation?: string }
  | { kind: "block"; statements: Statement[]; result?: Expr }
  | { kind: "if"; branches: { condition: Expr; body: Expr }[]; otherwise: Expr }
  | { kind: "match"; subject: Expr; arms: { pattern: Pattern; body: Expr }[] }
  /** `isEndless` marks a `while(true)` that no `break` leaves. */
  | { kind: "while"; condition: Expr; body: Expr; isEndless: boolean; options: LoopOptions }
  | { kind: "for"; counter: Pattern; start: Expr; end: Expr; step?: Expr; body: Expr; options: LoopOptions }
  | { kind: "forIn"; pattern: Pattern; source: Expr; body: Expr; options: LoopOptions }
  | { kind: "return"; value: Expr }
  | { kind: "break" }
  | { kind: "continue" }
  /** Its meaning depends on a type that was still unknown; the solver fills it in. */
  | { kind: "deferred"; resolved?: Expr }
  | { kind: "error" }
);

export type ExprOf<K extends Expr["kind"]> = Extract<Expr, { kind: K }>;

export type Statement =
  Expr | { readonly kind: "let"; readonly pattern: Pattern; readonly value: Expr; readonly loc: Location };

export interface Body {
  readonly params: readonly Variable[];
  readonly body: Expr;
  /** Statements with errors are left out. */
  readonly isPartial?: boolean;
}

export function settled(expr: Expr): Expr {
  return expr.kind === "deferred" && expr.resolved ? settled(expr.resolved) : expr;
}

/** Whether it names a place: a variable, what a borrow points to, or a field or an element of those. */
export function isPlace(source: Expr): boolean {
  const expr = settled(source);
  if (expr.kind === "field" || expr.kind === "element") return isPlace(expr.base);
  return expr.kind === "variable" || expr.kind === "access";
}
