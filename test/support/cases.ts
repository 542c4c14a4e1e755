// Case files: programs with their expectations inside.
//
//   //> text          the next line of standard output at -O0
//   //~ code          this line gets that error, and the file gets no others
//   //~ warning code  the same for a warning
//   //! text          the program panics, and standard error ends with this
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./programs.ts";

export function parseCase(text) {
  const lines = text.split("\n");
  const marked = (pattern) =>
    lines.flatMap((line, index) => (pattern.test(line) ? [[index + 1, pattern.exec(line)[1]]] : []));
  const diagnostics = marked(/\/\/~ (.+)$/).map(
    ([line, what]) => `${line}: ${/^(warning|remark) /.test(what) ? what : `error ${what}`}`,
  );
  return {
    stdout: marked(/^\s*\/\/> ?(.*)$/)
      .map(([, line]) => `${line}\n`)
      .join(""),
    panic: marked(/\/\/! (.+)$/)[0],
    diagnostics,
    isRefused: diagnostics.some((diagnostic) => diagnostic.includes(": error")),
  };
}

/** A folder called `modules` holds what cases import, and no cases. */
export const CASES = readdirSync(join(ROOT, "test/cases"), { recursive: true })
  .filter((name) => name.endsWith(".ndy") && !name.includes("modules/"))
  .sort()
  .map((name) => {
    const file = join(ROOT, "test/cases", name);
    const text = readFileSync(file, "utf8");
    return { name, file, text, ...parseCase(text) };
  });

export const RUNNABLE = CASES.filter(({ isRefused }) => !isRefused);
