// The speed of the compiler itself.

import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa, execaSync } from "execa";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { PACKAGE_ROOT } from "../../tools/root.ts";
import {
  functionChain,
  largeTable,
  manyFunctions,
  manyFunctionsInRust,
  oneFunction,
  tensorLines,
} from "../large-programs.ts";
import {
  BENCH,
  type Bench,
  type Command,
  milliseconds,
  NDC,
  output,
  peakMegabytes,
  printTable,
  RUNS,
  race,
} from "../measure.ts";

function save({ folder }: Bench, name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function startup(bench: Bench): void {
  const command: Command = [
    process.execPath,
    NDC,
    join(PACKAGE_ROOT, "examples", "example.ndy"),
    "-o",
    join(bench.folder, "example"),
  ];
  output(command);
  // The tools' own calls are replayed from -v, in a copy of the build's folder that two wrappers keep.
  const kept = join(bench.folder, "kept");
  const wrap = (name: string, script: string): string => {
    chmodSync(save(bench, name, `#!/bin/sh\n${script}\n`), 0o755);
    return `-f${name}-path=${join(bench.folder, name)}`;
  };
  output([
    ...command,
    wrap(
      "mlir-translate",
      `[ "$1" = --version ] && exit; tee "$TMPDIR/program.mlir" | '${bench.toolchain.translate}' "$@"`,
    ),
    wrap("clang", `[ -e "$TMPDIR/runtime.o" ] && cp -r "$TMPDIR" '${kept}'; exec '${bench.toolchain.clang}' "$@"`),
  ]);
  const calls = execaSync(process.execPath, [...command.slice(1), "-v"])
    .stderr.replace(/\S*\/ndc-\w{6}(?=\/(program|runtime|output))/g, kept)
    .split("\n");
  const [translate, clang] = [`${calls[0]} ${kept}/program.mlir`, calls[1]].map(
    (line) => line.split(" ") as unknown as Command,
  );
  const twin: Command = [
    bench.toolchain.clang,
    "--driver-mode=g++",
    "-O0",
    join(BENCH, "programs", "example.cpp"),
    "-o",
    join(bench.folder, "twin"),
  ];
  const [whole, node, first, second, cpp] = race(
    [command, [process.execPath, "-e", "0"] as Command, translate, clang, twin].map((one) => () => output(one)),
    2 * RUNS,
  );
  const header = ["ndc example.ndy", "node -e 0", "mlir-translate", "clang", "Ratio to their sum", "clang++ -O0 twin"];
  printTable("Building the example", header, [
    [...[whole, node, first, second].map(milliseconds), whole / (node + first + second), milliseconds(cpp)],
  ]);
}

export function checking(bench: Bench): void {
  const [own, twin] = [
    save(bench, "large.ndy", manyFunctions(20_000)),
    save(bench, "large.rs", manyFunctionsInRust(20_000)),
  ];
  const [a, b] = race(
    [
      () => output([process.execPath, NDC, "check", own]),
      () => output(["rustc", "--emit=metadata", twin, "--out-dir", bench.folder]),
    ],
    Math.ceil(RUNS / 2),
  );
  printTable(
    "Checking 20,000 lines",
    ["ndc check", "rustc --emit=metadata", "Ratio"],
    [[milliseconds(a), milliseconds(b), a / b]],
  );
}

export function scaling(bench: Bench): void {
  const reportPeak = save(bench, "peak.cjs", 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));');
  const rows = Object.entries({ "many functions": manyFunctions, "one function": oneFunction }).map(([name, write]) => {
    const peaks: number[] = [];
    const [small, large] = race(
      [1500, 15_000].map((lines, index) => {
        const file = save(bench, `scale${lines}.ndy`, write(lines));
        return () => {
          peaks[index] =
            Number(
              output([process.execPath, "-r", reportPeak, NDC, file, "-O2", "--emit=llvm-dialect", "-o", "/dev/null"]),
            ) / 1024;
        };
      }),
      Math.ceil(RUNS / 4),
    );
    return [
      name,
      milliseconds(small),
      milliseconds(large),
      large / small,
      ...peaks.map((peak) => `${peak.toFixed(0)} MiB`),
      peaks[1] / peaks[0],
    ];
  });
  printTable(
    "Ten times the program, to the llvm dialect at -O2",
    ["Program", "1,500 lines", "15,000 lines", "Ratio", "Memory, small", "Memory, large", "Ratio"],
    rows,
  );
}

export function extremes(bench: Bench): void {
  const row = (name: string, level: string, text: string, baseName: string, base: string): (string | number)[] => {
    let megabytes = 0;
    const build = (source: string, index: number): (() => void) => {
      const file = save(bench, `extreme${index}.ndy`, source);
      // GNU time gives the largest of the processes, which may be clang.
      return () => {
        megabytes = peakMegabytes([process.execPath, NDC, file, level]);
      };
    };
    const [small, large] = race([base, text].map(build), Math.ceil(RUNS / 4));
    return [
      `${name}, at ${level}`,
      milliseconds(large),
      `${megabytes.toFixed(0)} MB`,
      baseName,
      milliseconds(small),
      large / small,
    ];
  };
  printTable(
    "Extreme programs",
    ["Program", "Build", "Memory", "Against", "Its build", "Ratio"],
    [
      row("a literal of 100,000 numbers", "-O2", largeTable(100_000), "`print(1)`", "print(1)"),
      row("100 lines of tensor code", "-O3", tensorLines(100), "`print(1)`", "print(1)"),
      row("a chain of 2,000 functions", "-O2", functionChain(2000), "one of 200", functionChain(200)),
    ],
  );
}

export async function editor(bench: Bench): Promise<void> {
  const server = execa(process.execPath, [NDC, "lsp"], { buffer: false, reject: false });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  const [uri, text] = [pathToFileURL(join(bench.folder, "edited.ndy")).href, manyFunctions(20_000)];
  const answerTo = async (method: string, params: object): Promise<number> => {
    const start = performance.now();
    const answer = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
    await connection.sendNotification(method, params);
    await answer;
    return (performance.now() - start) / 1000;
  };
  const opening = await answerTo("textDocument/didOpen", {
    textDocument: { uri, languageId: "nadya", version: 0, text },
  });
  const times: number[] = [];
  for (let version = 1; version <= 30; version++) {
    const edited = text.replace(
      `weigh(&b${version})`,
      `weigh(&b${version}) + spend(move(b${version})) + weigh(&b${version})`,
    );
    times.push(
      await answerTo("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text: edited }] }),
    );
  }
  connection.dispose();
  server.kill();
  times.sort((a, b) => a - b);
  printTable(
    "From an edit to its errors, in 20,000 lines",
    ["Median of 30", "Worst", "Opening the file"],
    [[times[15], times[29], opening].map(milliseconds)],
  );
}
