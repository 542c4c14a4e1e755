// The syntax tree: what was written, with no names resolved and no types known.

import type { Location } from "../../dialect/ir/location.ts";

export interface Node {
  readonly loc: Location;
}

export interface Name extends Node {
  readonly text: string;
}

export type TypeExpr = Node &
  (
    | { kind: "named"; path: Name[]; args: TypeExpr[] }
    | { kind: "count"; text: string }
    | { kind: "text"; value: string }
    | { kind: "tuple"; parts: TypeExpr[] }
    | { kind: "borrow"; mutable: boolean; target: TypeExpr }
    | { kind: "function"; mutable: boolean; params: TypeExpr[]; result: TypeExpr }
  );

export type Pattern = Node &
  (
    | { kind: "name"; name: Name; mutable: boolean }
    | { kind: "literal"; value: Expr }
    | { kind: "tuple"; parts: Pattern[] }
    | { kind: "case"; path: Name[]; args: Pattern[] }
    | { kind: "typed"; pattern: Pattern; type: TypeExpr }
    | { kind: "either"; options: Pattern[] }
  );

export interface Attribute extends Node {
  readonly name: Name;
  /** False for `attr[Parallel : false]`. */
  readonly enabled: boolean;
  /** A number or a string after the colon. */
  readonly value?: Expr;
}

export interface Parameter extends Node {
  readonly name: Name;
  readonly mutable: boolean;
  readonly type?: TypeExpr;
  /** Its default. */
  readonly fallback?: Expr;
}

export interface Capture extends Node {
  readonly name: Name;
  readonly mode: "copy" | "move" | "borrow" | "mutableBorrow";
  readonly mutable: boolean;
}

export interface Range extends Node {
  readonly kind: "range";
  readonly start?: Expr;
  readonly end?: Expr;
  readonly step?: Expr;
}

export interface Arm extends Node {
  readonly pattern: Pattern;
  readonly guard?: Expr;
  readonly body: Expr;
}

/** Of a format string. `specification` is what follows its colon. */
export interface Hole {
  readonly value: Expr;
  readonly specification: Name;
}

export type Expr = Node &
  (
    | { kind: "number"; text: string }
    | { kind: "string"; value: string }
    | { kind: "bool"; value: boolean }
    | { kind: "name"; name: Name }
    | { kind: "instance"; template: Expr; args: TypeExpr[] }
    | { kind: "group"; inner: Expr }
    | { kind: "tuple"; parts: Expr[] }
    /** `looksRepeated` marks `[a; b]`. */
    | { kind: "vec"; elements: Expr[]; looksRepeated: boolean }
    | { kind: "format"; pieces: (string | Hole)[] }
    /** `name = value`, as an argument. */
    | { kind: "named"; name: Name; value: Expr }
    /** `operand?` */
    | { kind: "try"; operand: Expr }
    | { kind: "list"; elements: Expr[] }
    | { kind: "field"; base: Expr; name: Name }
    | { kind: "index"; base: Expr; indices: (Expr | Range)[] }
    | { kind: "call"; callee: Expr; args: Expr[] }
    /** `f a b` or `f <| a <| b`, which may give fewer or more arguments than `f` has. */
    | { kind: "apply"; callee: Expr; args: Expr[] }
    | { kind: "unary"; operator: string; operand: Expr; isArgument?: boolean }
    | { kind: "binary"; operator: string; left: Expr; right: Expr }
    /** `operator` is empty for `<-`, and `+` for `+=`. */
    | { kind: "assign"; operator: string; target: Expr; value: Expr }
    | { kind: "block"; statements: Statement[] }
    | { kind: "if"; branches: { condition: Expr; body: Expr }[]; otherwise?: Expr }
    | { kind: "match"; subject: Expr; arms: Arm[] }
    | { kind: "while"; attributes: Attribute[]; condition: Expr; body: Expr }
    | { kind: "for"; attributes: Attribute[]; pattern: Pattern; start: Expr; end: Expr; step?: Expr; body: Expr }
    | { kind: "forIn"; attributes: Attribute[]; pattern: Pattern; source: Expr; body: Expr }
    | { kind: "lambda"; captures: Capture[]; params: Parameter[]; result?: TypeExpr; body: Expr; self?: Name }
    /** `${ … }`. A quote is written as the `!` of a block, and only the checker can tell the two apart. */
    | { kind: "splice"; body: Expr }
    | { kind: "return"; value?: Expr }
    | { kind: "break" }
    | { kind: "continue" }
    /** What stands in for a statement with a syntax error: the names in it, and those that it seems to bind. */
    | { kind: "broken"; names: Name[]; bound: Name[]; mayJump: boolean }
  );

export type ExprOf<K extends Expr["kind"]> = Extract<Expr, { kind: K }>;

export interface Let extends Node {
  readonly kind: "let";
  readonly attributes: Attribute[];
  readonly mutable: boolean;
  readonly pattern: Pattern;
  readonly type?: TypeExpr;
  readonly value: Expr;
  /** What `let f x = …` means instead if `f` turns out to be a union's case. */
  readonly asPattern?: Pick<Let, "pattern" | "type" | "value">;
}

export type Statement = Let | Expr;

export interface TemplateParameter {
  readonly name: Name;
  /** Traits, or a function type. */
  readonly bounds: TypeExpr[];
}

export interface Fun extends Node {
  readonly kind: "fun";
  readonly attributes: Attribute[];
  readonly template: TemplateParameter[];
  readonly name: Name;
  readonly params: Parameter[];
  readonly result?: TypeExpr;
  /** The only parameters whose borrows the result may hold; after `@`, only those that the parameter's target holds. */
  readonly from?: (Name & { readonly isBehind: boolean })[];
  /** An empty block of the right extent, if it is deferred. */
  readonly body?: Expr;
  deferred?: { readonly text: string; readonly parse: () => Expr };
}

export const bodyOf = ({ body, deferred }: Fun): Expr | undefined => deferred?.parse() ?? body;

/** A struct's field, or a union's case with its payload. */
export interface Field extends Node {
  readonly kind: "member";
  readonly name: Name;
  readonly type?: TypeExpr;
}

/** `public` or `private`, with the lines under it. */
export interface Section<T> extends Node {
  readonly kind: "section";
  readonly isPrivate: boolean;
  readonly members: (T | Section<T>)[];
}

export interface TypeItem extends Node {
  readonly kind: "type";
  readonly attributes: Attribute[];
  readonly name: Name;
  readonly params: Name[];
  readonly traits: Name[];
  readonly isUnion: boolean;
  readonly members: (Field | Section<Field>)[];
}

/** A trait's declaration, or its implementation inside an `impl`. */
export interface Trait extends Node {
  readonly kind: "trait";
  readonly path: Name[];
  /** In a declaration, its parameters. */
  readonly args: TypeExpr[];
  readonly functions: Fun[];
}

export interface Alias extends Node {
  readonly kind: "alias";
  readonly name: Name;
  readonly params: Name[];
  readonly type: TypeExpr;
}

export interface Impl extends Node {
  readonly kind: "impl";
  readonly path: Name[];
  readonly params: Name[];
  readonly members: (Fun | Trait | Section<Fun | Trait>)[];
}

export interface Const extends Node {
  readonly kind: "const";
  readonly name: Name;
  readonly type?: TypeExpr;
  readonly value: Expr;
}

export interface Import extends Node {
  readonly kind: "module";
  readonly path: Name[];
  readonly alias?: Name;
}

export type Item = Import | TypeItem | Alias | Impl | Trait | Fun | Const | Statement;

export interface File {
  readonly items: (Item | Section<Item>)[];
  /** What the items that could not be parsed may declare. No use of these is an error. */
  readonly lostNames: string[];
  /** Any name may be missing, so checking would only add false errors. */
  readonly isIncomplete: boolean;
}

/** The members with their sections opened up. */
export function flatten<T extends { kind: string }>(
  members: readonly (T | Section<T>)[],
  isPrivate = false,
): { member: T; isPrivate: boolean }[] {
  const isSection = (member: T | Section<T>): member is Section<T> => member.kind === "section";
  return members.flatMap((member) =>
    isSection(member) ? flatten(member.members, member.isPrivate) : [{ member, isPrivate }],
  );
}

export const ungroup = (expr: Expr): Expr => (expr.kind === "group" ? ungroup(expr.inner) : expr);

/** `!{ … }` */
export const looksLikeQuote = (expr: Expr): boolean =>
  expr.kind === "unary" && expr.operator === "!" && expr.operand.kind === "block";

/** Whether a `?` stands in a node, outside its lambdas. */
export const hasTry = (node: object): boolean =>
  "kind" in node && (node.kind === "try" || node.kind === "lambda")
    ? node.kind === "try"
    : Object.values(node).some((part) => typeof part === "object" && part !== null && hasTry(part));
