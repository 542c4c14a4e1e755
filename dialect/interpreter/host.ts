// What the interpreter needs from outside, and its twins of the C runtime's functions that the core library calls.

import { parseSingle } from "../meaning/floats.ts";
import type { Heap } from "./heap.ts";
import { alive, type Bytes, type Datum, follow, type Text, toBytes } from "./values.ts";

export interface Host {
  readonly args: readonly string[];
  write(bytes: Bytes, stream: "stdout" | "stderr"): void;
  /** With its line end; empty at the end of the input. */
  readLine(): Bytes;
  /** These two throw an error whose message is C's for the cause. */
  readFile(path: Bytes): Bytes;
  writeFile(path: Bytes, contents: Bytes): void;
  clock(): number;
}

export function runtimeFunctions(host: Host, heap: Heap): Record<string, (...args: Datum[]) => Datum | undefined> {
  const bytesAt = (reference: Datum): Bytes => alive(follow(reference).value as Text).bytes;
  const append = (reference: Datum, bytes: Bytes): undefined => {
    const old = follow(reference).value as Text;
    follow(reference).slot = { ...alive(old), bytes: old.bytes + bytes };
  };
  const attempt = (verb: string, path: Datum, message: Datum, action: () => void): bigint => {
    try {
      action();
      return 1n;
    } catch (error) {
      append(message, `cannot ${verb} ${bytesAt(path)}: ${(error as Error).message}`);
      return 0n;
    }
  };
  return {
    nadya_argument_count: () => BigInt(host.args.length),
    nadya_argument: (index) => heap.text(toBytes(host.args[Number(index)])),
    nadya_clock: () => host.clock(),
    nadya_read_line: (line) => {
      const bytes = host.readLine();
      append(line, bytes.replace(/\r?\n$/, ""));
      return BigInt(bytes !== "");
    },
    nadya_read_file: (path, contents) =>
      attempt("read", path, contents, () => append(contents, host.readFile(bytesAt(path)))),
    nadya_write_file: (path, contents, message) =>
      attempt("write", path, message, () => host.writeFile(bytesAt(path), bytesAt(contents))),
    nadya_parse_float: (text, isSingle) => {
      const value = Number(bytesAt(text).replace(/inf.*/i, "Infinity"));
      return isSingle ? parseSingle(bytesAt(text), value) : value;
    },
    nadya_pack: (bytes, bits, size) =>
      append(
        bytes,
        String.fromCharCode(
          ...Array.from({ length: Number(size) }, (_, at) => Number(((bits as bigint) >> BigInt(8 * at)) & 255n)),
        ),
      ),
  };
}
