// Quotes and splices.
//
// A quote is only text until it lands. Evaluating it records that text, the values of its splices, and which evaluation
// of which quote it was written inside. Where it lands, a copy of the text is checked among the names of that place.

import { attributeOf, integerAttr } from "../../dialect/ir/attributes.ts";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { type Location, UNKNOWN_LOCATION } from "../../dialect/ir/location.ts";
import { INDEX } from "../../dialect/ir/types.ts";
import type { Leaves } from "../../dialect/meaning/data.ts";
import type * as ast from "../syntax/ast.ts";
import { asConstant, compute, isCode, requirePlain } from "./computed.ts";
import type { Constant } from "./constants.ts";
import { binding, Context, OUT_OF_SCOPE, type Surroundings, through, use } from "./context.ts";
import { constant, infer } from "./expressions.ts";
import type { TypeDecl } from "./items.ts";
import type { TypeScope } from "./resolve-type.ts";
import type { Expr } from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";

type Splice = ast.ExprOf<"splice">;

export interface Quote {
  readonly body: ast.ExprOf<"block">;
  readonly types: TypeScope;
  /** The splice that it is written in. */
  readonly within?: ast.Expr;
  /** Its own, each with the variables that the quote declares around it. */
  readonly splices: ReadonlyMap<ast.Expr, readonly ast.Name[]>;
  /** How many expressions it has. */
  readonly size: number;
  readonly builderNames: readonly string[];
}

/** One evaluation of a quote. */
export interface Code {
  readonly quote: Quote;
  readonly parent?: Code;
  readonly fillings: Map<ast.Expr, Code | Constant>;
  /** With all that is spliced into it. */
  size: number;
  depth: number;
  /** Where each of its splices stood when it last landed. */
  readonly places: Map<ast.Expr, Surroundings>;
}

const NOT_YET = "only a quote can name the running program's variable";
/** Holds the handle of the quote whose splices are being evaluated. No program can spell it. */
const OPEN_QUOTE: ast.Name = { text: " quote", loc: UNKNOWN_LOCATION };

/** For the splices in the text that has landed. */
const fillings = new WeakMap<ast.Expr, { code: Code; written: ast.Expr; root: Surroundings }>();

const handleIn = ([leaf]: Leaves): number => Number(attributeOf(leaf, "integer")?.value);

function survey(cx: Context, body: ast.Expr): Pick<Quote, "splices" | "size"> {
  const splices = new Map<ast.Expr, readonly ast.Name[]>();
  const partsOf = (node: object): object[] =>
    Object.entries(node).flatMap(([key, part]) => (typeof part === "object" && part && key !== "loc" ? [part] : []));
  const bound = (pattern: object): ast.Name[] => {
    const { name, mutable } = pattern as Partial<ast.Parameter>;
    if (!name || mutable === undefined) return partsOf(pattern).flatMap(bound);
    return cx.program.lookup(cx.types.unit, name.text, "values")?.kind === "case" ? [] : [name];
  };
  let size = 0;
  const walk = (node: object, outer: readonly ast.Name[]): void => {
    const { kind, pattern, params } = node as { kind?: string; pattern?: object; params?: object };
    if (kind) size++;
    if (kind === "splice") splices.set(node as Splice, outer);
    else if (kind === "block") {
      let names = outer;
      for (const statement of (node as ast.ExprOf<"block">).statements) {
        walk(statement, names);
        if (statement.kind === "let") names = [...names, ...bound(statement.pattern)];
      }
    } else {
      const { body, guard } = node as Partial<ast.Arm>;
      const inner = [...outer, ...bound(pattern ?? params ?? [])];
      for (const part of partsOf(node)) walk(part, part === body || part === guard ? inner : outer);
    }
  };
  walk(body, []);
  return { splices, size };
}

export function checkQuote(cx: Context, { operand, loc }: ast.ExprOf<"unary">): Expr {
  const { codes } = cx.program;
  const body = operand as ast.ExprOf<"block">;
  const quote: Quote = {
    body,
    types: cx.types,
    within: cx.splice,
    builderNames: cx.variableNames(),
    ...survey(cx, body),
  };
  const parent = cx.useVariable(OPEN_QUOTE);
  const open = ([outer]: Leaves[]): Leaves => {
    const code = { quote, parent: outer && codes[handleIn(outer)], fillings: new Map(), places: new Map() };
    return [integerAttr(codes.push({ ...code, size: quote.size, depth: 1 }) - 1, INDEX)];
  };
  const type = t.declared(cx.program.core("Code", "code", "types") as TypeDecl, []);
  const opened: Expr = { kind: "service", service: open, args: parent ? [parent] : [], type, loc };
  if (quote.splices.size === 0) return opened;
  return cx.inScope(() => {
    const own = cx.declare({ name: OPEN_QUOTE.text, type, mutable: false, loc: UNKNOWN_LOCATION });
    const statements = [...quote.splices].map(([splice, names]): Expr => {
      const value = checkFilling(cx, splice as Splice, names);
      const isUntyped = t.isOpenLiteral(value.type);
      const fill = ([handle, leaves]: Leaves[]): Leaves => {
        const code = codes[handleIn(handle)];
        const inner = isCode(value.type) ? codes[handleIn(leaves)] : undefined;
        code.fillings.set(
          splice,
          inner ?? asConstant({ name: "spliced", type: value.type, leaves, loc: splice.loc }, isUntyped),
        );
        [code.size, code.depth] = [code.size + (inner?.size ?? 0), Math.max(code.depth, (inner?.depth ?? 0) + 1)];
        return handle;
      };
      return { kind: "service", service: fill, args: [use(own, loc), value], type, loc: splice.loc };
    });
    const start = { kind: "let" as const, pattern: binding(own), value: opened, loc };
    return { kind: "block", statements: [start, ...statements], result: use(own, loc), type, loc };
  });
}

/** A splice inside a quote is an expression of the code that builds the quote. */
function checkFilling(cx: Context, splice: Splice, declared: readonly ast.Name[]): Expr {
  const outer = cx.splice;
  cx.splice = splice;
  const value = cx.inScope(() => {
    for (const name of declared) cx.hide(name, NOT_YET);
    return through(infer(cx, splice.body));
  });
  cx.splice = outer;
  cx.mustInfer(value.type, splice.loc, "the type of this splice");
  cx.finally(() => isCode(value.type) || requirePlain(cx, value.type, splice.loc, "a splice"));
  return value;
}

/** `checkCode` checks what lands, as if it stood in place of the splice. */
export function checkSplice(
  cx: Context,
  splice: Splice,
  hint: Ty | undefined,
  checkCode: (code: ast.Expr) => Expr,
): Expr {
  const { loc } = splice;
  const filled = fillings.get(splice);
  const here = cx.surroundings;
  filled?.code.places.set(filled.written, here);
  const value = filled ? (filled.code.fillings.get(filled.written) as Code | Constant) : run(cx, splice, here, hint);
  if (!("quote" in value)) return constant(cx, value, loc);
  const root = filled?.root ?? here;
  const landing = loc.landing ?? loc;
  return cx.inQuote(value.quote, surroundingsOf(cx, value, root), () => checkCode(textOf(value, root, landing)));
}

function run(cx: Context, splice: Splice, here: Surroundings, hint: Ty | undefined): Code | Constant {
  const { program } = cx;
  const { loc } = splice;
  const own = new Context(cx.types, t.unknown());
  [own.isStaged, own.splice, cx.hasSplices] = [true, splice, true];
  for (const [text, { variable }] of here.bindings)
    if (text !== OPEN_QUOTE.text) own.hide({ text, loc: variable.loc }, NOT_YET);
  const value = compute(own, splice.body, { name: "spliced", what: "this splice", loc, hint });
  if (!value.data || !isCode(value.data.type)) return value;
  const code = program.codes[handleIn(value.data.leaves)];
  program.generatedParts += code.size;
  if (program.generatedParts > LIMITS.generatedParts)
    throw new FatalError("limit-exceeded", loc, `the splices make more than ${LIMITS.generatedParts} expressions`);
  if (code.depth > LIMITS.chain)
    throw new FatalError("limit-exceeded", loc, `this splice has more than ${LIMITS.chain} quotes inside one another`);
  return code;
}

/** Where a quote was written. If the quote around it has not landed, the variables of that one are out of reach. */
function surroundingsOf(cx: Context, { quote: { within }, parent }: Code, root: Surroundings): Surroundings {
  if (!within) return { bindings: new Map(), exits: {} };
  const known = parent ? parent.places.get(within) : root;
  if (known) return known;
  const { bindings, exits } = surroundingsOf(cx, parent as Code, root);
  const missing = (parent?.quote.splices.get(within) ?? []).map(({ text: name, loc }) => {
    const variable = { name, type: t.ERROR, mutable: true, loc };
    return [name, { variable, frame: cx.frame, absence: OUT_OF_SCOPE }] as const;
  });
  return { bindings: new Map([...bindings, ...missing]), exits };
}

/** A copy of the quote's text, whose places know where it has landed. */
function textOf(code: Code, root: Surroundings, landing: Location): ast.Expr {
  const copy = (node: unknown): unknown => {
    if (typeof node !== "object" || node === null) return node;
    if (Array.isArray(node)) return node.map(copy);
    const written = node as ast.Expr;
    const loc = written.loc && { ...written.loc, landing };
    if (written.kind === "splice") {
      const landed = { ...written, loc };
      fillings.set(landed, { code, written, root });
      return landed;
    }
    const result: Record<string, unknown> = {};
    for (const [key, part] of Object.entries(node)) result[key] = key === "loc" ? loc : copy(part);
    return result;
  };
  const { body } = code.quote;
  const [only] = body.statements;
  return copy(body.statements.length === 1 && only.kind !== "let" ? only : body) as ast.Expr;
}
