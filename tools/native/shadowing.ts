// Exports that have the name of a function of the C library. C must find the export under that name, while our own
// code goes on calling the library's function.

import { systemAlias } from "../../passes/lower/llvm/calls.ts";
import { cached, fingerprint } from "./cache.ts";
import { exportAlias } from "./links.ts";
import { binaryTool, findLibrary, type Toolchain } from "./toolchain.ts";
import type { Workspace } from "./workspace.ts";

export async function systemNames(workspace: Workspace, toolchain: Toolchain): Promise<string[]> {
  const list = async (): Promise<Buffer> => {
    const isStatic = toolchain.target.system === "wasi";
    const paths = await Promise.all(
      (isStatic ? ["libc.a"] : ["libc.so.6", "libm.so.6"]).map((name) => findLibrary(workspace, toolchain, name)),
    );
    const symbols = await workspace.run(binaryTool(toolchain, "nm"), [
      isStatic ? "-g" : "-D",
      "--defined-only",
      ...paths.map(String),
    ]);
    return Buffer.from(Array.from(symbols.matchAll(/ [TWi] (\w+)/g), ([, name]) => name).join(" "));
  };
  return String(
    await cached(["system names", fingerprint(toolchain.clang), toolchain.targetFlags], list).catch(() => ""),
  ).split(" ");
}

/** Passes on whatever is in the registers and on the stack, so it needs no signature. */
const forwarder = (name: string): string => `
@name.${name} = private constant [${name.length + 1} x i8] c"${name}\\00"
@cell.${name} = private global ptr null
define hidden void @${systemAlias(name)}(...) "thunk" {
  %target = call ptr @nadya_find_in_system(ptr @cell.${name}, ptr @name.${name})
  musttail call void (...) %target(...)
  ret void
}`;

/** Gives the exports in our `objects` their names back, and adds an object through which those reach the library. */
export async function separateFromSystem(
  workspace: Workspace,
  toolchain: Toolchain,
  objects: readonly string[],
  names: readonly string[],
  flags: readonly string[],
): Promise<string[]> {
  const renamings = names.flatMap((name) => [
    `--redefine-sym=${name}=${systemAlias(name)}`,
    `--redefine-sym=${exportAlias(name)}=${name}`,
  ]);
  for (const object of objects) await workspace.run(binaryTool(toolchain, "objcopy"), [...renamings, object]);
  const source = workspace.write(
    "system.ll",
    `declare hidden ptr @nadya_find_in_system(ptr, ptr)\n${names.map(forwarder).join("")}\n`,
  );
  await workspace.run(toolchain.clang, [
    ...flags,
    "-fno-sanitize=address",
    "-c",
    source,
    "-o",
    workspace.path("system.o"),
  ]);
  return [...objects, workspace.path("system.o")];
}
