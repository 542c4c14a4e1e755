#!/usr/bin/env node
import { build, check, report, run } from "./commands/build.ts";
import { parseCommandLine } from "./commands/command-line.ts";
// The `ndc` command. What only some commands need is loaded late, since starting is most of a small build.
import { runMain } from "./commands/main.ts";

runMain("ndc", async () => {
  const invocation = parseCommandLine(process.argv.slice(2));
  const { command, operands, flags } = invocation;
  switch (command) {
    case "build":
      return build(invocation);
    case "run":
      return run(invocation);
    case "check":
      return check(invocation);
    case "report":
      return report(invocation);
    case "explain":
      return (await import("./commands/explain.ts")).explain(operands[0]);
    case "setup":
      return (await import("./commands/setup.ts")).setup();
    case "doctor":
      return (await import("./commands/setup.ts")).doctor({
        translatePath: flags.mlirTranslatePath,
        clangPath: flags.clangPath,
      });
    case "lsp":
      return (await import("./lsp/server.ts")).serve();
  }
});
