// The state of emitting one function: its variables, scopes and loops, and the r-values that wait for a consumer.

import type { AttributeInputs } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { Block, type Operation, type Value } from "../../dialect/ir/graph.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { type Type, UNIT } from "../../dialect/ir/types.ts";
import { MIXED_GROUPS, typeRuns } from "../../dialect/ops/definition.ts";
import type { Computed, Variable } from "../check/tree.ts";
import { declOf, type Ty } from "../check/types.ts";
import type { Instances } from "./instances.ts";

/** Emits the ops that name a place. They are emitted anew for each use, right before it. */
export type Locator = () => Value;

export interface Binding {
  readonly locate: Locator;
  /** The depth of the scope that declares it; nothing for a view or a capture, which own nothing. */
  readonly ownerDepth?: number;
  /** It names the target of a borrow. */
  readonly isView: boolean;
  /** In an expanded function, a number, a borrow or a tuple of indices is in no variable, and this is it or its parts. */
  readonly values?: readonly Value[];
}

export interface Loop {
  readonly next: Block;
  readonly exit: Block;
  readonly scopeDepth: number;
  readonly waitingCount: number;
}

/** What an expression of type `()` gives is nothing. */
export type Result = Value | undefined;

export type MaybeResult = Result | void;

export function lastCharacter({
  file,
  line,
  column,
  endLine = line,
  endColumn = column + 1,
  landing,
}: Location): Location {
  const loc = { file, line: endLine, column: endColumn - 1, endLine, endColumn };
  return landing ? { ...loc, landing } : loc;
}

export class Emitter extends Builder {
  readonly facts: TypeFacts;
  readonly diagnostics: Diagnostics;
  readonly bindings = new Map<Variable, Binding>();
  readonly loops: Loop[] = [];
  /** Operands that are evaluated while later ones are not yet. A jump out from between them drops them. */
  readonly waiting: Value[] = [];
  /** In a lambda's body: the place of the borrow of its captures. */
  captures: Value | undefined = undefined;
  /** In a function that is expanded, or that blames its caller: the call, where all its ops say that they come from. */
  site: Location | undefined = undefined;
  isExpanding = false;
  readonly globals = new Map<Computed, Value>();
  /** For each open scope, the variables whose end is marked: those that have been borrowed, or are `Scoped`. */
  private readonly scopes: Set<Value>[] = [];
  private readonly scopeOf = new Map<Value, Set<Value>>();

  constructor(
    readonly instances: Instances,
    readonly func: Operation,
    public fastMath: boolean,
  ) {
    super(instances.module, Builder.forBody(instances.module, func).block, func.loc);
    this.facts = instances.module.facts;
    this.diagnostics = instances.program.diagnostics;
  }

  get depth(): number {
    return this.scopes.length;
  }

  lower(type: Ty): Type {
    return this.instances.lower(type);
  }

  at<T>(loc: Location, emit: () => T): T {
    const outer = this.loc;
    this.loc = this.site ?? loc;
    const result = emit();
    this.loc = outer;
    return result;
  }

  /** `whole` is the construct whose last character ends the scope. */
  inScope<T>(whole: Location, emit: () => T): T {
    this.scopes.push(new Set());
    const result = emit();
    this.at(lastCharacter(whole), () => this.endScopes(this.depth - 1));
    this.scopes.pop();
    return result;
  }

  /** Marks the end of every scope deeper than `depth`. At a `return`, borrows are checked against the result instead. */
  endScopes(depth: number, isReturn = false): void {
    for (let inner = this.depth; inner > depth; inner--) {
      for (const place of this.scopes[inner - 1]) {
        if (!isReturn || place.op?.has("scoped")) this.create("nadyaCore.scope_end", [place], { depth: inner });
      }
    }
  }

  dropWaiting(from: number): void {
    for (const value of this.waiting.slice(from).reverse()) {
      if (!value.definedBy("nadyaCore.read")) this.discard(value);
    }
  }

  discard(value: Result): void {
    if (value && this.facts.needsDrop(value.type)) this.create("nadyaCore.drop", [value]);
  }

  /** Makes a variable of the current scope. */
  push(value: Value, attributes: AttributeInputs = {}): Value {
    const place = this.value("nadyaCore.push", [value], attributes);
    const scope = this.scopes[this.depth - 1];
    this.scopeOf.set(place, scope);
    if (attributes.scoped) scope.add(place);
    return place;
  }

  declare(variable: Variable, value: Value, origin: string | undefined = variable.origin): void {
    const isView = origin === "view";
    const scoped = variable.scoped || (!isView && declOf(variable.type)?.isScoped);
    const place = this.at(variable.loc, () =>
      this.push(value, { name: variable.name, mut: variable.mutable, scoped, origin }),
    );
    const locate = isView ? () => this.value("nadyaCore.access", [place]) : () => place;
    this.bindings.set(variable, { locate, ownerDepth: isView ? undefined : this.depth, isView });
  }

  /** Notes that a place is about to be lent, and gives it. */
  lend(place: Value): Value {
    let root = place;
    while (root.op && root.op.definition.operands[0]?.role === "projects") root = root.op.operands[0];
    this.scopeOf.get(root)?.add(root);
    return place;
  }

  borrow(place: Value, mutable: boolean): Value {
    this.lend(place);
    return this.value("nadyaCore.borrow", [place], { mut: mutable });
  }

  field(place: Value, index: number): Value {
    return this.value("nadyaCore.field", [place], { index });
  }

  /** The result as a value, also where it is `()`. */
  materialize(result: Result): Value {
    return result ?? this.aggregate(UNIT, []);
  }

  /** What an expression that never ends gives to the code after it, which never runs. */
  unreachableValue(type: Ty): Result {
    return this.lower(type) === UNIT ? undefined : this.value("nadyaCore.blank", [], undefined, this.lower(type));
  }

  /** A block where branches meet, with an argument for their value unless that is `()`. */
  joinBlock(type: Ty): Block {
    return new Block(this.lower(type) === UNIT ? [] : [this.lower(type)]);
  }

  branchWith(join: Block, result: Result): void {
    this.branch(join, join.args.length > 0 ? [this.materialize(result)] : []);
  }

  override aggregate(type: Type, parts: readonly Value[]): Value {
    return parts.length > 0 && typeRuns(parts).length <= MIXED_GROUPS
      ? this.value("nadyaCore.make", parts, undefined, type)
      : super.aggregate(type, parts);
  }
}
