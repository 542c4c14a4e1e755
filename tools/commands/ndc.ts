import { tuneForLongRun } from "../driver/v8-tuning.ts";
import { build, check, report, run } from "./build.ts";
import { parseCommandLine } from "./command-line.ts";

export async function ndc(argv: readonly string[]): Promise<unknown> {
  const invocation = parseCommandLine(argv);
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
    case "test":
      return (await import("./test.ts")).test(invocation);
    case "fmt":
      return (await import("./fmt.ts")).fmt(invocation);
    case "explain":
      return (await import("./explain.ts")).explain(operands[0]);
    case "setup":
      return (await import("./setup.ts")).setup(flags.target);
    case "doctor":
      return (await import("./setup.ts")).doctor({
        translatePath: flags.mlirTranslatePath,
        clangPath: flags.clangPath,
      });
    case "lsp":
      await tuneForLongRun();
      return (await import("../lsp/server.ts")).serve();
  }
}
