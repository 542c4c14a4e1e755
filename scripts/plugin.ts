// `npm run plugin -- OUT.so` builds nadyaCore as a dialect plugin for mlir-opt-19, from the op table.

import { join, resolve } from "node:path";
import { printOds } from "../dialect/export/ods.ts";
import { runMain } from "../tools/commands/main.ts";
import { Failure } from "../tools/driver/failure.ts";
import { writeOutput } from "../tools/driver/output.ts";
import { Workspace } from "../tools/native/workspace.ts";
import { PACKAGE_ROOT } from "../tools/root.ts";

const LLVM = "/usr/lib/llvm-19";

await runMain("plugin", async () => {
  const [output, extra] = process.argv.slice(2);
  if (!output || extra) throw new Failure("usage: npm run plugin -- OUT.so");
  await Workspace.use(false, async (workspace) => {
    const ods = workspace.write("nadyaCore.td", printOds());
    for (const part of ["dialect", "typedef", "op"].flatMap((kind) => [`${kind}-decls`, `${kind}-defs`]))
      await workspace.run(`${LLVM}/bin/mlir-tblgen`, [
        `--gen-${part}`,
        `-I${LLVM}/include`,
        ods,
        "-o",
        workspace.path(`${part}.inc`),
      ]);
    const flags = ["-std=c++17", "-shared", "-fPIC", "-w", `-I${LLVM}/include`, `-I${workspace.directory}`];
    // MLIR's own symbols are left undefined: mlir-opt has them.
    await workspace.run(`${LLVM}/bin/clang++`, [
      ...flags,
      join(PACKAGE_ROOT, "dialect/export/plugin.cpp"),
      "-o",
      workspace.path("plugin.so"),
    ]);
    // npm runs a script in the package's folder, and says where it was called from.
    writeOutput(resolve(process.env.INIT_CWD ?? ".", output), workspace.read("plugin.so", "clang++"), [], 0o777);
  });
});
