// What the editor server asks the compiler: a file's errors, and the names and the hidden copies and drops in some lines.

import { type Diagnostic, Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location } from "../../dialect/ir/location.ts";
import { CORE, formatLocation } from "../../dialect/ir/location.ts";
import type { Decl, FunctionDecl } from "../../frontend/check/items.ts";
import { promisedBy } from "../../frontend/check/items.ts";
import type { NameObserver, Program } from "../../frontend/check/program.ts";
import * as t from "../../frontend/check/types.ts";
import { recordOf } from "../../passes/ownership/record.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { STOPS } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { Sources } from "../driver/sources.ts";
import { checkProgram } from "./check.ts";
import { CleanBodies, isPlain, type Memory, placesOf } from "./clean-bodies.ts";

export interface Question {
  readonly file: string;
  /** The editor's open files, by path. */
  readonly texts: Readonly<Record<string, string>>;
}

export interface Errors {
  readonly diagnostics: readonly Diagnostic[];
  readonly files: readonly string[];
  /** The symbols of the functions that had to be checked. */
  readonly checked: readonly string[];
  readonly memory: Memory;
}

export interface Mention {
  readonly name: string;
  readonly loc: Location;
  readonly target: Location;
  readonly description: string;
}

export interface Details {
  readonly diagnostics: readonly Diagnostic[];
  readonly mentions: readonly Mention[];
  readonly hints: readonly { readonly loc: Location; readonly label: string }[];
}

const jobFor = (file: string): Parameters<typeof checkProgram>[0] => ({
  file,
  isLibrary: true,
  checksTests: true,
  options: DEFAULT_OPTIONS,
});

export function findErrors({ file, texts, memory }: Question & { readonly memory: Memory }): Errors {
  const sources = new Sources(texts);
  let bodies = new CleanBodies(memory, sources);
  const { diagnostics, module } = checkProgram(jobFor(file), sources, () => {
    bodies = new CleanBodies(memory, sources);
    return bodies;
  });
  if (module) bodies.learn(module);
  return {
    diagnostics: diagnostics.slice(0, LIMITS.errors),
    files: [...sources.files.keys()],
    checked: bodies.checkedSymbols,
    memory,
  };
}

type Use = Parameters<NameObserver>;

/** The names that no expression mentions: declarations, and those that tie a method to its trait or `from` to a parameter. */
function declaredIn(program: Program): Use[] {
  const itself = (decl: Decl): Use => [decl.loc, { name: decl.name, loc: decl.loc, decl }];
  const ofFunction = (decl: FunctionDecl): Use[] => {
    const promised = promisedBy(decl)?.name;
    const sources = (decl.syntax.from ?? []).flatMap(({ text, loc }) =>
      decl.syntax.params
        .filter(({ name }) => name.text === text)
        .map(({ name }): Use => [loc, { name: text, loc: name.loc }]),
    );
    return [...(promised ? [[decl.loc, { name: decl.name, loc: promised.loc }] as Use] : []), itself(decl), ...sources];
  };
  const ofType = (decl: Decl): Use[] =>
    (decl.kind === "type"
      ? decl.members.map(({ member }) => member)
      : decl.kind === "trait"
        ? decl.syntax.functions
        : []
    ).map(({ name: { text, loc } }) => [loc, { name: text, loc }]);
  return [...program.units.values()].flatMap(({ isLibrary, types, values, functions }) =>
    isLibrary
      ? []
      : [
          ...[...types.values(), ...values.values()].map(itself),
          ...[...types.values()].flatMap(ofType),
          ...functions.flatMap(ofFunction),
        ],
  );
}

function describe(sources: Sources, { name, type, loc, decl }: Use[1]): string {
  if (type) return `${name} : ${t.isLargerThan(type, 200) ? "…" : t.show(type)}`;
  const body = decl?.kind === "fun" ? decl.syntax.body?.loc : undefined;
  const source = sources.read(loc.file);
  if (!body) return (source.lineText(loc.line) ?? name).replace(/\s*\/\/.*/, "").trim();
  return source.text.slice(source.spanOf({ ...loc, column: 1 })[0], source.spanOf(body)[0]).trim();
}

/** With `lines`, only the bodies in those lines of the file are looked at. */
export function findDetails({
  file,
  texts,
  lines,
}: Question & { readonly lines?: readonly [number, number] }): Details {
  const sources = new Sources(texts);
  const isWanted = (loc: Location): boolean =>
    !lines || (loc.file === file && loc.line <= lines[1] && (loc.endLine ?? loc.line) >= lines[0]);
  const isInSight = (decl: FunctionDecl): boolean => isWanted(decl.loc) || placesOf(decl).some(isWanted);
  let uses: Use[] = [];
  const { diagnostics, module } = checkProgram(jobFor(file), sources, () => {
    uses = [];
    let needsAll: boolean | undefined;
    return {
      name: (...use) => void uses.push(use),
      skips({ ref: { decl } }, { program }) {
        if (needsAll === undefined) uses = [...declaredIn(program), ...uses];
        // A template is checked only for its uses, which may be anywhere.
        needsAll ??= [...program.units.values()].some(({ functions }) =>
          functions.some((each) => !isPlain(each) && isInSight(each) && !each.unit.isLibrary),
        );
        return !needsAll && isPlain(decl) && !isInSight(decl);
      },
    };
  });
  // Blanks stand for what has a syntax or a type error, so only an ownership error leaves the drops unknown.
  if (module && lines) new Runner(module, DEFAULT_OPTIONS, new Diagnostics()).runPipeline(STOPS.dropsIn);
  const source = sources.files.get(file);
  const isWritten = (loc: Location): boolean => /^(copy|drop)\(/.test(source?.text.slice(...source.spanOf(loc)) ?? "");
  const hints = (module && lines ? recordOf(module) : []).filter(({ loc }) => isWanted(loc) && !isWritten(loc));
  return {
    diagnostics,
    mentions: uses
      .filter(([loc]) => isWanted(loc) && !loc.file.startsWith(CORE))
      .map(([loc, target]) => ({ name: target.name, loc, target: target.loc, description: describe(sources, target) })),
    hints: [...new Map(hints.map(({ loc, label }) => [`${formatLocation(loc)} ${label}`, { loc, label }])).values()],
  };
}
