// What a module in the llvm dialect needs from the linker, and offers it.

import { symbolAttr } from "../../dialect/ir/attributes.ts";
import { opsWithin } from "../../dialect/ir/graph.ts";
import { MARK, type Module, symbolName } from "../../dialect/ir/module.ts";
import { systemAlias } from "../../passes/lower/llvm/calls.ts";

export interface Links {
  readonly hasParallelLoops: boolean;
  readonly inflates: boolean;
  readonly hasMain: boolean;
  readonly hasExports: boolean;
  /** The exports that have the name of a function of the C library. In the module they go by `exportAlias`. */
  readonly shadowing: readonly string[];
  /** C source for the functions that have C's own convention. */
  readonly adapters: string;
}

export const exportAlias = (name: string): string => `nadya_export_${name}`;

/** Renames the exports among `systemNames`, so that LLVM's and the runtime's calls of those reach the C library. */
export function prepareLinks(module: Module, systemNames: readonly string[]): Links {
  const functions = module.body.ops().filter((op) => op.name === "llvm.func");
  const exported = functions.filter((op) => op.blocks.length > 0 && !op.has("linkage") && symbolName(op) !== "main");
  const shadowing = exported.map(symbolName).filter((name) => systemNames.includes(name));
  const renamed = new Map(
    shadowing.flatMap((name) => [
      [name, exportAlias(name)],
      [systemAlias(name), name],
    ]),
  );
  for (const op of shadowing.length > 0 ? opsWithin(module.op) : []) {
    for (const key of ["sym_name", "callee", "global_name"]) {
      const name = renamed.get(op.string(key));
      if (name) op.attributes[key] = key === "sym_name" ? name : symbolAttr(name);
    }
  }
  return {
    hasParallelLoops: module.lookup("nadya_parallel") !== undefined,
    inflates: ["nadya_inflate", "nadya_crc32"].some((name) => module.lookup(name)),
    hasMain: module.lookup("main") !== undefined,
    hasExports: exported.length > 0,
    shadowing,
    adapters: functions.map((op) => op.string(MARK.adapter)).join(""),
  };
}
