// Remembers the functions in which a check found nothing. What a body's check finds depends on that body, and on the
// program's interface: all text but the bodies of plain functions. While both stay the same, it is not checked again.

import { createHash } from "node:crypto";
import type { Operation } from "../../dialect/ir/graph.ts";
import type { Location, SourceFile } from "../../dialect/ir/location.ts";
import { CORE } from "../../dialect/ir/location.ts";
import { type Module, symbolName } from "../../dialect/ir/module.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import type { FunctionDecl } from "../../frontend/check/items.ts";
import type { Program } from "../../frontend/check/program.ts";
import type { Instance, Instances } from "../../frontend/emit/instances.ts";
import { referencesIn } from "../../passes/ownership/call-graph.ts";
import type { Sources } from "../driver/sources.ts";
import type { Watcher } from "./check.ts";

/** By the hash of an interface, the newest last: each clean function's body, by its symbol. */
export type Memory = Map<string, Map<string, string>>;

/** A brace that is open for a moment changes the interface, and closing it brings the old one back. */
const INTERFACES_KEPT = 4;

export const isPlain = ({ unit, typeParams, section, syntax }: FunctionDecl): boolean =>
  !unit.isLibrary &&
  typeParams.length === 0 &&
  syntax.body !== undefined &&
  !section?.trait.syntax.functions.includes(syntax);

/** The statements of a script lie between the file's items. */
export const placesOf = ({ isScript, syntax: { body } }: FunctionDecl): Location[] =>
  isScript && body?.kind === "block" ? body.statements.slice(0, -1).map(({ loc }) => loc) : body ? [body.loc] : [];

export class CleanBodies implements Watcher {
  /** The symbols of the functions that were checked. */
  readonly checkedSymbols: string[] = [];
  private readonly visits: { instance: Instance; bodies: readonly Operation[]; isClean: boolean }[] = [];
  private program: Program | undefined;
  private known = new Map<string, string>();
  private computations = 0;

  constructor(
    private readonly memory: Memory,
    private readonly sources: Sources,
  ) {}

  readonly skips = ({ ref: { decl }, func }: Instance, { program, all }: Instances): boolean => {
    if (!this.program) this.recall(program, all);
    this.computations = program.computing.length;
    return isPlain(decl) && this.known.get(symbolName(func)) === this.textOf(decl);
  };

  readonly checked: Watcher["checked"] = (instance, bodies, isClean) => {
    // A splice depends on the bodies that it runs.
    this.visits.push({ instance, bodies, isClean: isClean && this.program?.computing.length === this.computations });
    this.checkedSymbols.push(symbolName(instance.func));
  };

  /** A function is clean only if the instances of templates that it needs are, since it is they that would go unchecked. */
  learn(module: Module): void {
    const byFunction = new Map(this.visits.map((visit) => [visit.instance.func, visit]));
    type Visit = (typeof this.visits)[number];
    const needs = ({ bodies }: Visit): Visit[] =>
      bodies
        .flatMap((body) => referencesIn(module, body))
        .flatMap((func) => byFunction.get(func) ?? [])
        .filter(({ instance }) => !isPlain(instance.ref.decl));
    const plain = this.visits.filter(({ instance }) => isPlain(instance.ref.decl));
    const faulty = this.visits.filter((visit) => !visit.isClean && !isPlain(visit.instance.ref.decl));
    const needed = new Set(faulty.length > 0 ? reachable(plain, needs) : []);
    // Such as the written drop of a generic type, which no call names.
    if (faulty.some((visit) => !needed.has(visit))) return;
    for (const visit of plain) {
      const { func, ref } = visit.instance;
      if ((faulty.length > 0 ? reachable([visit], needs) : [visit]).every(({ isClean }) => isClean))
        this.known.set(symbolName(func), this.textOf(ref.decl));
    }
  }

  private textOf(decl: FunctionDecl): string {
    const source = this.sources.read(decl.loc.file);
    return placesOf(decl)
      .map((loc) => source.text.slice(...source.spanOf(loc)))
      .join("\n");
  }

  private recall(program: Program, all: readonly Instance[]): void {
    // Constants have been computed by now, and the bodies that did that belong to the interface.
    const computing = new Set(program.computing);
    const places = all.flatMap(({ ref: { decl } }) => (isPlain(decl) && !computing.has(decl) ? placesOf(decl) : []));
    const hash = createHash("sha1");
    const own = [...this.sources.files.values()].filter(({ name }) => !name.startsWith(CORE));
    for (const source of own) hash.update(`${source.name}\0${withoutPlaces(source, places)}\0`);
    const key = hash.digest("hex");
    [this.program, this.known] = [program, this.memory.get(key) ?? this.known];
    this.memory.delete(key);
    this.memory.set(key, this.known);
    for (const old of [...this.memory.keys()].slice(0, -INTERFACES_KEPT)) this.memory.delete(old);
  }
}

/** Empty lines and those of comments make no difference either. */
function withoutPlaces(source: SourceFile, places: readonly Location[]): string {
  return source
    .around(places)
    .join("")
    .replace(/^[ \t]*(\/\/(?!.*\*\/).*)?\n/gm, "");
}
