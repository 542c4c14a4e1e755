// Reads source files, and finds a program's modules and the core library.

import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { CORE, type Location, SourceFile } from "../../dialect/ir/location.ts";
import type { ModuleLoader } from "../../frontend/check/program.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { attempt, causeOf } from "./failure.ts";
import { patiently } from "./output.ts";
import { findRoot, PROJECT_FILE, pathIs, readProject } from "./project.ts";

export const pathOfSource = (name: string): string =>
  name.startsWith(CORE) ? join(PACKAGE_ROOT, "runtime", "core", name.slice(CORE.length)) : name;

function decodeSource(name: string, bytes: Buffer): SourceFile {
  if (bytes.subarray(0, 4).equals(Buffer.from("ML\xEFR", "latin1")))
    throw new FatalError("syntax", { file: name, line: 1, column: 1 }, "this is MLIR bytecode, and only text is read", {
      help: "turn it into text with `mlir-opt --allow-unregistered-dialect --mlir-print-op-generic FILE`",
    });
  if (isUtf8(bytes) && !(bytes.length > 1 && (bytes[0] === 0) !== (bytes[1] === 0)))
    return new SourceFile(name, bytes.toString("utf8"));
  const isUtf16 = bytes.subarray(0, 2).some((byte) => byte === 0 || byte >= 0xfe);
  // Decoding replaces the first bad byte, so the text no longer encodes to the same bytes from there on.
  const redone = Buffer.from(bytes.toString("utf8"));
  const at = isUtf16 ? 0 : bytes.findIndex((byte, index) => byte !== redone[index]);
  const before = new SourceFile(name, bytes.subarray(0, at < 0 ? -1 : at).toString("utf8"));
  const { line, column } = before.locate(before.text.length, before.text.length);
  throw new FatalError(
    "syntax",
    { file: name, line, column },
    `this file is not UTF-8${isUtf16 ? ": it looks like UTF-16" : ""}`,
    { help: "save it with the encoding UTF-8" },
  );
}

/** Throws a system error if the file cannot be read, and a `FatalError` if it is too large or not UTF-8. */
export function readSource(name: string, limit: number = LIMITS.sourceBytes): SourceFile {
  const file = name === "-" ? 0 : openSync(pathOfSource(name), "r");
  const chunks: Buffer[] = [];
  try {
    for (let total = 0; ; ) {
      const chunk = Buffer.allocUnsafe(1 << 18);
      const length = patiently(() => readSync(file, chunk));
      if (length === 0) break;
      chunks.push(chunk.subarray(0, length));
      total += length;
      if (total > limit)
        throw new FatalError(
          "limit-exceeded",
          { file: name, line: 1, column: 1 },
          `this file is larger than ${limit >> 20} MiB`,
        );
    }
  } finally {
    if (file !== 0) closeSync(file);
  }
  return decodeSource(name === "-" ? "<stdin>" : name, Buffer.concat(chunks));
}

/** The files of one build. */
export class Sources {
  readonly files = new Map<string, SourceFile>();
  /** A file keeps the name that it was first read by, however a search path spells it. */
  private readonly names = new Map<string, string>();
  private readonly searchPaths = new Map<string, string[]>();

  /** `texts` stand in for files, by name: an editor's unsaved ones, or standard input. */
  constructor(private readonly texts: Readonly<Record<string, string>> = {}) {}

  read(name: string, limit?: number): SourceFile {
    const file =
      this.files.get(name) ??
      (Object.hasOwn(this.texts, name) ? new SourceFile(name, this.texts[name]) : readSource(name, limit));
    if (!this.files.has(name)) this.names.set(resolve(name), name);
    this.files.set(name, file);
    return file;
  }

  /** For another run over the same files, which reports a wrong project file again. */
  anew(): this {
    this.searchPaths.clear();
    return this;
  }

  /** A line for a message, if its file can be read. */
  lineOf({ file, line }: Location): string | undefined {
    try {
      const isReadable =
        this.files.has(file) || Object.hasOwn(this.texts, file) || statSync(pathOfSource(file)).isFile();
      return isReadable ? this.read(file).lineText(line) : undefined;
    } catch {
      return undefined;
    }
  }

  private has(name: string): boolean {
    return Object.hasOwn(this.texts, name) || pathIs(name, "isFile");
  }

  /** Where a program's modules are: beside its main file, in its project's root and `paths`, and in the folders of `-I`. */
  searchPath(main: string, includes: readonly string[], diagnostics: Diagnostics): string[] {
    if (!this.searchPaths.has(dirname(main))) {
      const root = findRoot(dirname(main), (name) => this.has(name));
      const file = root && join(root, PROJECT_FILE);
      const ofProject = file
        ? [
            root,
            ...readProject(
              attempt(`read ${file}`, () => this.read(file)),
              diagnostics,
            ),
          ]
        : [];
      this.searchPaths.set(dirname(main), [...new Set([dirname(main), ...ofProject, ...includes])]);
    }
    return this.searchPaths.get(dirname(main)) as string[];
  }

  /** The modules of `core` are in the package. */
  loader(includes: readonly string[], diagnostics: Diagnostics): ModuleLoader {
    return (path, main) => {
      const names =
        path[0] === "core" && path.length > 1
          ? [`${CORE}${path.slice(1).join("/")}.ndy`]
          : this.searchPath(main, includes, diagnostics).map((folder) => `${join(folder, ...path)}.ndy`);
      const name = names.find((other) => this.has(other));
      try {
        return this.read(name ? (this.names.get(resolve(name)) ?? name) : names[0]);
      } catch (error) {
        if (error instanceof FatalError) throw error;
        return { tried: name ?? names.map(pathOfSource).join(", "), cause: causeOf(error) };
      }
    };
  }
}
