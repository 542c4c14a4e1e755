// Reads source files, and finds a program's modules and the core library.

import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { LIMITS } from "../../dialect/ir/limits.ts";
import { type Location, SourceFile } from "../../dialect/ir/location.ts";
import type { ModuleLoader } from "../../frontend/check/program.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { causeOf } from "./failure.ts";
import { patiently } from "./output.ts";

/** The core library's files are known by this name in messages and dumps, wherever the package is installed. */
const CORE = "<core>/";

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

  /** `texts` stand in for files, by name: an editor's unsaved ones, or standard input. */
  constructor(private readonly texts: Readonly<Record<string, string>> = {}) {}

  read(name: string, limit?: number): SourceFile {
    const file =
      this.files.get(name) ??
      (Object.hasOwn(this.texts, name) ? new SourceFile(name, this.texts[name]) : readSource(name, limit));
    this.files.set(name, file);
    return file;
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

  /** Modules are found from the main file's folder, and those of `core` in the package. */
  loaderFor(main: string): ModuleLoader {
    return (path) => {
      const name =
        path[0] === "core" && path.length > 1
          ? `${CORE}${path.slice(1).join("/")}.ndy`
          : `${join(dirname(main), ...path)}.ndy`;
      try {
        return this.read(join(name) === join(main) ? main : name);
      } catch (error) {
        if (error instanceof FatalError) throw error;
        return { tried: pathOfSource(name), cause: causeOf(error) };
      }
    };
  }
}
