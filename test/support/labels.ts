// Holds the explorer's labels against a run of the program, and against --remarks.
import { expect } from "vitest";
import { expandComposites } from "../../dialect/expansions/expand.ts";
import { Machine } from "../../dialect/interpreter/machine.ts";
import { Panic } from "../../dialect/interpreter/values.ts";
import { formatLocation, ownPlace } from "../../dialect/ir/location.ts";
import { ENTRY_POINT } from "../../dialect/ir/module.ts";
import { DEFAULT_OPTIONS } from "../../passes/pass.ts";
import { explore } from "../../tools/explorer/model.ts";
import { compile } from "./programs.ts";

/** Where a written copy or drop was set off, in the innermost of the program's own functions. */
function hooksThatRun(module) {
  const hooks = new Map(
    module.body
      .ops()
      .flatMap((op) => ["copy", "drop"].filter((kind) => op.has(kind)).map((kind) => [op.string(kind), kind])),
  );
  const ran = new Set();
  class Watched extends Machine {
    call(callee, args) {
      if (hooks.has(callee)) {
        const places = [...this.calls.map(({ loc }) => loc), this.heap.loc].map(ownPlace);
        ran.add(`${hooks.get(callee)} ${formatLocation(places.findLast((place) => place))}`);
      }
      return super.call(callee, args);
    }
  }
  expandComposites(module);
  try {
    new Watched(module, { args: [], write() {}, readLine: () => "", clock: () => 0 }).call(ENTRY_POINT, []);
  } catch (error) {
    if (!(error instanceof Panic)) throw error;
  }
  return ran;
}

/** Gives the number of places at which a hook ran. */
export function expectTrueLabels(text, level) {
  const job = {
    file: "test.ndy",
    texts: { "test.ndy": text },
    until: "interpretable",
    options: { ...DEFAULT_OPTIONS, level },
  };
  const { labels } = explore(job);
  const { module, diagnostics } = compile(text, { level, remarks: true, until: "interpretable", verifyEach: false });
  const kept = labels.filter(({ fate }) => fate === "kept");
  const [shown, ran] = [new Set(kept.map(({ kind, loc }) => `${kind} ${formatLocation(loc)}`)), hooksThatRun(module)];
  expect(
    [...ran].filter((hook) => !shown.has(hook)),
    `hooks that run at -O${level} with no label`,
  ).toEqual([]);
  if (level === 0) expect(labels.filter(({ fate }) => fate === "removed")).toEqual([]);

  const placesOf = (some) => new Set(some.map(({ loc }) => formatLocation(loc)));
  const copies = kept.filter(({ kind }) => kind === "copy");
  expect(placesOf(copies)).toEqual(placesOf(diagnostics.filter(({ code }) => code === "copy")));
  expect(copies.filter(({ reasons }) => reasons.length === 0)).toEqual([]);
  return ran.size;
}
