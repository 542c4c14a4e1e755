// The state of checking one function: its variables, its unknowns, and what is left to check at its end.

import { type Details, type Diagnostics, type ErrorCode, FatalError } from "../../dialect/ir/diagnostics.ts";
import { appended, NONE } from "../../dialect/ir/lists.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type * as ast from "../syntax/ast.ts";
import type { Program } from "./program.ts";
import type { Quote } from "./quotes.ts";
import { resolveType, type TypeScope } from "./resolve-type.ts";
import type { Pattern } from "./tree.ts";
import {
  type Capture,
  type ComparisonName,
  type Expr,
  type IntrinsicName,
  isPlace,
  settled,
  type Variable,
} from "./tree.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { Solver, shapeBlocker } from "./unify.ts";

/** The function itself, or a lambda inside it. */
export interface Frame {
  readonly parent?: Frame;
  readonly result: Ty;
  readonly captures: Capture[];
  /** Each outer variable that it has captured, and the variable that stands for it inside. */
  readonly captured: Map<Variable, Variable>;
  /** What the name of a `let rec` stands for. */
  self?: Variable;
  readonly loops: Loop[];
  /** The top-level statements, where a bare `return` gives exit code 0. */
  isScript?: boolean;
  /** The program starts here, so `?` may end it. */
  isEntry?: boolean;
}

export interface Loop {
  hasBreak: boolean;
}

interface Binding {
  readonly variable: Variable;
  readonly frame: Frame;
  /** Why it cannot be used, if it cannot. */
  absence?: string;
}

/** What `return` and `break` mean where they are written. Only in generated code can that be other than the innermost. */
export interface Exits {
  readonly frame?: Frame;
  readonly loop?: Loop;
}

/** What the names and the jumps mean at one point of the text. */
export interface Surroundings {
  readonly bindings: ReadonlyMap<string, Binding>;
  readonly exits: Exits;
}

export const OUT_OF_SCOPE = "this code lands outside the scope of";

export class Context {
  readonly solver = new Solver();
  readonly program: Program;
  readonly diagnostics: Diagnostics;
  frame: Frame;
  /** Where the body had an error, of its own or in a declaration that it uses. */
  readonly damage: Location[] = [];
  /** The assignments and the jumps, so that it is known which of them an error has hidden. */
  readonly assignments: { readonly variable: Variable; readonly loc: Location }[] = [];
  readonly jumps: Location[] = [];
  exits: Exits;
  /** Whether `!{ … }` is a quote here. */
  isStaged = false;
  /** The splice whose expression is being checked. */
  splice: ast.Expr | undefined = undefined;
  /** The quote whose code is being checked where it has landed. */
  landed: Quote | undefined = undefined;
  hasSplices = false;
  /** Whether a parameter's default is being checked. */
  isInDefault = false;
  /** The names of the local functions whose bodies are being checked. */
  readonly defining: string[] = [];
  private bindings = new Map<string, Binding[]>();
  private readonly declared: string[] = [];
  private readonly inferred: { type: Ty; loc: Location; what: string }[] = [];
  private readonly fallbacks: t.Unknown[] = [];
  private readonly finalChecks: (() => void)[] = [];

  constructor(
    public types: TypeScope,
    result: Ty,
  ) {
    this.program = types.program;
    this.diagnostics = types.program.diagnostics;
    this.frame = { result, captures: [], captured: new Map(), loops: [] };
    this.exits = { frame: this.frame };
  }

  resolveType(syntax: ast.TypeExpr): Ty {
    return resolveType({ ...this.types, infers: true }, syntax);
  }

  inScope<T>(check: () => T): T {
    const depth = this.declared.length;
    const result = check();
    while (this.declared.length > depth) {
      const ended = this.bindings.get(this.declared.pop() as string)?.pop();
      if (ended) ended.absence = OUT_OF_SCOPE;
    }
    return result;
  }

  get surroundings(): Surroundings {
    const bindings = new Map<string, Binding>();
    for (const [name, all] of this.bindings) if (all.length > 0) bindings.set(name, all[all.length - 1]);
    return { bindings, exits: this.exits };
  }

  /** Checks a quote's code with the names that it was written among. */
  inQuote(landed: Quote, { bindings, exits }: Surroundings, check: () => Expr): Expr {
    const { types, isStaged } = this;
    const outer = { types, isStaged, bindings: this.bindings, exits: this.exits, landed: this.landed };
    const own = new Map(Array.from(bindings, ([name, found]) => [name, [found]]));
    Object.assign(this, { types: landed.types, isStaged: false, bindings: own, exits, landed });
    const result = this.inScope(check);
    Object.assign(this, outer);
    return result;
  }

  /** Declares a variable that the text has, and that the code being checked cannot reach. */
  hide({ text: name, loc }: ast.Name, absence: string): void {
    const hidden = { variable: { name, type: t.ERROR, mutable: true, loc }, frame: this.frame, absence };
    this.bindings.set(name, appended(this.bindings.get(name) ?? NONE, hidden));
    this.declared.push(name);
  }

  /** Checks a parameter's default, which sees what its function's signature sees. */
  inDefault(types: TypeScope, check: () => Expr): Expr {
    const outer = { types: this.types, bindings: this.bindings, isInDefault: this.isInDefault };
    Object.assign(this, { types, bindings: new Map(), isInDefault: true });
    const result = check();
    Object.assign(this, outer);
    return result;
  }

  declare(variable: Variable, what = `\`${variable.name}\``): Variable {
    const { name, type, loc } = variable;
    if (name !== "_")
      this.bindings.set(name, appended(this.bindings.get(name) ?? NONE, { variable, frame: this.frame }));
    this.declared.push(name);
    this.mustInfer(type, loc, `the type of ${what}`);
    this.program.observe?.(loc, variable);
    return variable;
  }

  hasVariable(name: string): boolean {
    return (this.bindings.get(name)?.length ?? 0) > 0;
  }

  typeOfVariable(name: string): Ty | undefined {
    return this.bindings.get(name)?.at(-1)?.variable.type;
  }

  variableNames(): string[] {
    return [...this.bindings.keys()].filter((name) => this.hasVariable(name)).reverse();
  }

  /** A use of a variable. One of an enclosing function is captured by copy, by each lambda on the way. */
  useVariable({ text, loc }: ast.Name): Expr | undefined {
    const found = this.bindings.get(text)?.at(-1);
    if (!found) return undefined;
    if (found.absence)
      return this.error("compile-time", loc, `${found.absence} \`${text}\``, {
        notes: [{ message: "it is declared here", loc: found.variable.loc }],
      });
    this.program.observe?.(loc, found.variable);
    return this.useIn(this.frame, found, loc);
  }

  private useIn(frame: Frame, binding: Binding, loc: Location): Expr {
    let { variable } = binding;
    if (frame !== binding.frame) {
      const known = frame.captured.get(variable);
      variable = known ?? { ...variable, mutable: false, scoped: false };
      if (!known)
        frame.captures.push({ variable, value: this.useIn(frame.parent as Frame, binding, loc), isBorrow: false });
      frame.captured.set(binding.variable, variable);
    }
    return variable === frame.self
      ? { kind: "self", type: variable.type, loc }
      : { kind: "variable", variable, type: variable.type, loc };
  }

  /** Whether the expression names a variable that the current lambda captured by borrow. */
  isBorrowedCapture(expr: Expr): boolean {
    return (
      expr.kind === "variable" &&
      this.frame.captures.some(({ variable, isBorrow }) => isBorrow && variable === expr.variable)
    );
  }

  /** An unknown that gets a default if nothing decides it. */
  withFallback(allowed: number, fallback: "literal" | "unit"): Ty {
    const type = t.unknown(allowed, fallback);
    this.fallbacks.push(type);
    return type;
  }

  /** An unknown that is an error if nothing decides it. */
  fresh(loc: Location, what: string, allowed = 0): Ty {
    const type = t.unknown(allowed);
    this.mustInfer(type, loc, what);
    return type;
  }

  mustInfer(type: Ty, loc: Location, what: string): void {
    rejectExcess(type, loc, what);
    if (t.isUnsettled(type)) this.inferred.push({ type, loc, what });
  }

  /** Runs a check once every type is known. */
  finally(check: () => void): void {
    this.finalChecks.push(check);
  }

  /** What stands for an expression whose error has been reported. */
  invalid(loc: Location, ...operands: readonly Expr[]): Expr {
    this.damage.push(loc);
    for (const { type } of operands) if (shapeBlocker(type) || t.isFunction(type)) this.solver.unify(type, t.ERROR);
    return { kind: "error", type: t.ERROR, loc };
  }

  error(code: ErrorCode, loc: Location, message: string, details?: Details): Expr {
    this.diagnostics.error(code, loc, message, details);
    return this.invalid(loc);
  }

  mismatch(loc: Location, message: string, help?: string): Expr {
    return this.error("type-mismatch", loc, message, { help });
  }

  /**
   * Builds an expression that depends on what sort of type its operands have: now if that is known, else once it
   * is. `guess` is tried if it never becomes known.
   */
  whenKnown(operands: readonly Expr[], loc: Location, build: () => Expr, guess?: (type: Ty) => void): Expr {
    if (operands.some(isBlocked)) this.solver.propagate();
    if (!operands.some(isBlocked)) return operands.some(isInvalid) ? this.invalid(loc) : build();
    return this.defer(operands, loc, build, guess);
  }

  private defer(operands: readonly Expr[], loc: Location, build: () => Expr, guess?: (type: Ty) => void): Expr {
    const blocker = (): t.Unknown | undefined => {
      const blocked = operands.find(isBlocked);
      return blocked && shapeBlocker(blocked.type);
    };
    const deferred: Expr = { kind: "deferred", type: t.unknown(), loc };
    const resolve = (): void => {
      deferred.resolved = this.coerce(operands.some(isInvalid) ? this.invalid(loc) : build(), deferred.type);
    };
    this.solver.when(blocker, resolve, guess && (() => guess(deferred.type)));
    for (const { type, loc } of operands) this.mustInfer(type, loc, "the type of this expression");
    return deferred;
  }

  /** The expression as a value of type `wanted`, with the few conversions that happen by themselves. */
  coerce(expr: Expr, wanted: Ty): Expr {
    if (expr.type === wanted) return expr;
    const from = t.kindOf(expr.type);
    const to = t.kindOf(wanted);
    const { loc } = expr;
    let result = expr;
    if (from === "mutRef" && to === "ref") result = borrow(access(expr, false), false, loc);
    else if (from === "fn" && to === "mutFn") {
      result = {
        kind: "intrinsic",
        name: "asMutable",
        args: [expr],
        type: { kind: to, args: t.argsOf(expr.type) },
        loc,
      };
    } else if (t.isRef(wanted) && !t.isRef(expr.type) && this.isBorrowedCapture(expr))
      result = borrow(expr, to === "mutRef", loc);
    // An error gets the type that its taker wants, so that the taker stays in the tree.
    const asWanted = (error: Expr): Expr => (t.isUnsettled(wanted) ? error : { ...error, type: wanted });
    if (this.solver.unify(result.type, wanted)) return from === "error" ? asWanted(this.invalid(loc)) : result;
    if (t.hasError(expr.type) || t.hasError(wanted)) return asWanted(this.invalid(loc));
    const message = `expected ${t.describe(wanted)}, found ${t.describe(expr.type)}`;
    const help = conversionHelp(settled(expr), wanted);
    for (const type of [expr.type, wanted]) if (t.argsOf(type).length > 0) this.abandon(type);
    return asWanted(this.mismatch(loc, message, help));
  }

  /** Gives up on the unknowns in a type, so that they cause no further errors. */
  abandon(type: Ty): void {
    t.findIn(type, (part) => part.kind === "unknown" && !part.fallback && !this.solver.unify(part, t.ERROR));
  }

  /** Solves what is left, by guesses and defaults, and reports what stays unknown. */
  finish(hadErrors: () => boolean): void {
    const { solver } = this;
    solver.guess();
    for (const type of this.fallbacks) {
      const open = t.head(type);
      if (open.kind !== "unknown") continue;
      solver.unify(open, [t.I32, t.F64, t.BOOL].find((scalar) => t.scalarClass(scalar) & open.allowed) ?? t.UNIT);
      solver.propagate();
    }
    const isSilent = hadErrors();
    for (const { type, loc, what } of this.inferred) {
      rejectExcess(type, loc, what);
      if (t.hasError(type)) this.damage.push(loc);
      else if (t.findIn(type, (part) => part.kind === "unknown")) {
        if (!isSilent)
          this.mismatch(loc, `cannot infer ${what}`, "write the type, as in `x : f64` or `let v : vec<i32> = []`");
        this.damage.push(loc);
        this.abandon(type);
        solver.propagate();
      }
    }
    for (const check of this.finalChecks) check();
  }
}

const isBlocked = ({ type }: Expr): boolean => shapeBlocker(type) !== undefined;
const isInvalid = ({ type }: Expr): boolean => t.kindOf(throughBorrows(type)) === "error";

/** A type can double with each line, so nothing may go on to walk one that is too large. */
function rejectExcess(type: Ty, loc: Location, what: string): void {
  const excess = t.excessOf(type);
  if (excess) throw new FatalError("limit-exceeded", loc, `${what} ${excess}`);
}

export const throughBorrows = (type: Ty): Ty => (t.isRef(type) ? throughBorrows(t.argsOf(type)[0]) : type);

export const access = (base: Expr, implicit: boolean): Expr => ({
  kind: "access",
  base,
  implicit,
  type: t.argsOf(base.type)[0],
  loc: base.loc,
});

export const borrow = (target: Expr, mutable: boolean, loc: Location, allowsValue = false): Expr => ({
  kind: "borrow",
  target,
  mutable,
  allowsValue,
  type: t.ref(target.type, mutable),
  loc,
});

/** The expression with every borrow in its way read through. */
export const through = (expr: Expr): Expr => (t.isRef(expr.type) ? through(access(expr, true)) : expr);

export const unit = (loc: Location): Expr => ({ kind: "aggregate", parts: [], type: t.UNIT, loc });

export const intrinsic = (name: IntrinsicName | ComparisonName, args: Expr[], type: Ty, loc: Location): Expr => ({
  kind: "intrinsic",
  name,
  args,
  type,
  loc,
});

export const use = (variable: Variable, loc = variable.loc): Expr => ({
  kind: "variable",
  variable,
  type: variable.type,
  loc,
});

export const moved = (place: Expr): Expr => intrinsic("move", [place], place.type, place.loc);

export const binding = (variable: Variable): Pattern => ({
  kind: "binding",
  variable,
  mode: "plain",
  type: variable.type,
  loc: variable.loc,
});

/** A place or any other value, to be looked at where it lies. */
export const inPlace = (expr: Expr): Expr => (isPlace(expr) ? access(borrow(expr, false, expr.loc), true) : expr);

function conversionHelp(expr: Expr, wanted: Ty): string | undefined {
  const name = expr.kind === "variable" ? expr.variable.name : "…";
  const same = (a: Ty, b: Ty): boolean =>
    [a, b].some((type) => t.kindOf(type) === "unknown" && !t.scalarClass(type)) ||
    (t.show(a).split("<")[0] === t.show(b).split("<")[0] && t.argsOf(a).every((arg, at) => same(arg, t.argsOf(b)[at])));
  if (t.isLargerThan(wanted, 200) || t.isLargerThan(expr.type, 200)) return undefined;
  if ([wanted, expr.type].some((type) => t.kindOf(type) === "unknown" && !t.scalarClass(type)))
    return "this type would have to contain itself; is an argument missing, or one too many?";
  if (t.describe(wanted) === t.describe(expr.type)) return "these are two types that have the same name";
  if (expr.kind === "assign" && !expr.operation)
    return "`<-` assigns; to compare with a negative number, write `a < -1`";
  if (expr.kind === "borrow" && t.isRef(wanted) && same(expr.target.type, wanted) && t.isRef(expr.target.type))
    return `it is a borrow already; leave out the \`${expr.mutable ? "&mut" : "&"}\``;
  if (t.isRef(wanted) && same(t.argsOf(wanted)[0], expr.type)) {
    const written = `\`${t.kindOf(wanted) === "ref" ? "&" : "&mut "}${name}\``;
    return `borrow it: ${written}`;
  }
  if (t.isUnit(expr.type) && settled(expr).kind !== "aggregate")
    return "this gives no value; a block's value is its last expression, and a function's type follows `->`";
  if (t.isUnit(wanted)) return "a function that gives a value says so with `-> T`";
  if (t.scalarClass(wanted) === t.BOOLEAN && t.scalarClass(expr.type)) return `compare it: \`${name} != 0\``;
  if (["Option", "Result"].includes(t.declOf(expr.type)?.name ?? "") && same(t.argsOf(expr.type)[0] ?? t.ERROR, wanted))
    return "take the value out with `match`, `?`, `.unwrap()` or `.unwrapOr(…)`";
  if (t.isRef(expr.type) && same(t.argsOf(expr.type)[0], wanted))
    return `reach the value behind the borrow: \`@${name}\``;
  if (t.isRef(t.argsOf(expr.type)[0] ?? t.UNIT) && same(throughBorrows(expr.type), wanted))
    return `reach the value behind both borrows: \`@@${name}\``;
  if (t.kindOf(wanted) === "mutRef" && t.kindOf(expr.type) === "ref") return "borrow it with `&mut`";
  if (t.kindOf(wanted) === "fn" && t.kindOf(expr.type) === "mutFn")
    return "a function that changes its captures has a `mut` function type";
  if (t.kindOf(wanted) === "string" && t.scalarClass(expr.type)) return `turn it into text: \`toStr(${name})\``;
  const areNumbers = t.scalarClass(wanted) & t.NUMBER && t.scalarClass(expr.type) & t.NUMBER;
  return areNumbers ? castHelp(wanted, name) : undefined;
}

export function castHelp(target: Ty, operand = "…"): string {
  const open = t.scalarClass(target) & t.INTEGER ? "i32" : "f64";
  return `no number converts by itself; write \`cast<${t.kindOf(target) === "unknown" ? open : t.show(target)}>(${operand})\``;
}
