// What the editor server knows of one file: its diagnostics, and on request its names and its hidden copies and drops.

import { type Diagnostic, Diagnostics } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type { NameObserver } from "../../frontend/check/program.ts";
import * as t from "../../frontend/check/types.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { STOPS } from "../../passes/pipeline.ts";
import { Runner } from "../../passes/runner.ts";
import { loadModule } from "../driver/load.ts";
import { Sources } from "../driver/sources.ts";
import { type LifeEvent, livesOf } from "../explorer/lives.ts";

export interface Question {
  readonly file: string;
  /** The editor's open files, by path. */
  readonly texts: Readonly<Record<string, string>>;
  /** Errors come first, since they must follow each key. */
  readonly isThorough: boolean;
}

export interface Mention {
  readonly loc: Location;
  readonly target: Location;
  readonly description: string;
}

export interface Analysis {
  readonly diagnostics: readonly Diagnostic[];
  readonly files: readonly string[];
  readonly mentions: readonly Mention[];
  readonly hints: readonly LifeEvent[];
}

export function analyse({ file, texts, isThorough }: Question): Analysis {
  const [sources, diagnostics] = [new Sources(texts), new Diagnostics()];
  const uses: Parameters<NameObserver>[] = [];
  const observe: NameObserver | undefined = isThorough
    ? (...use) => void (use[0].file === file && uses.push(use))
    : undefined;
  const module = loadModule({ file, isLibrary: true, checksTests: true }, sources, DEFAULT_OPTIONS, diagnostics, {
    name: observe,
  });
  const errorsBefore = diagnostics.errorCount;
  if (module) new Runner(module, DEFAULT_OPTIONS, diagnostics).runPipeline(STOPS.checked);
  // Blanks stand for what has a syntax or a type error, so only an ownership error leaves the drops unknown.
  if (module && isThorough && diagnostics.errorCount === errorsBefore)
    new Runner(module, DEFAULT_OPTIONS, new Diagnostics()).runPipeline(STOPS.dropsIn);

  const describeTarget = ({ name, type, loc, decl }: Parameters<NameObserver>[1]): string => {
    if (type) return `${name} : ${t.isLargerThan(type, 200) ? "…" : t.show(type)}`;
    const whole = decl?.kind === "fun" && decl.syntax.body?.loc;
    const last = whole ? whole.line : loc.line;
    const lines = Array.from(
      { length: last - loc.line + 1 },
      (_, index) => sources.lineOf({ ...loc, line: loc.line + index }) ?? "",
    );
    return lines
      .join("\n")
      .replace(whole ? /\s*\{.*/s : /\s*\/\/.*/, "")
      .trim();
  };
  const isWritten = ({ loc }: LifeEvent): boolean =>
    /^(copy|drop)\(/.test(
      Array.from(sources.lineOf(loc) ?? "")
        .slice(loc.column - 1)
        .join(""),
    );
  const events =
    module && isThorough
      ? livesOf(module)
          .flatMap((life) => life.events)
          .sort((a, b) => a.order - b.order)
      : [];
  return {
    diagnostics: diagnostics.all().slice(0, LIMITS.errors),
    files: [...sources.files.keys()],
    mentions: uses.map(([loc, target]) => ({ loc, target: target.loc, description: describeTarget(target) })),
    hints: events.filter(
      (event) => event.loc.file === file && (event.kind === "copy" || event.kind === "drop") && !isWritten(event),
    ),
  };
}
