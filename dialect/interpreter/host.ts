// What the interpreter needs from outside, and its twins of the C runtime's functions that the core library calls.

import { constants, crc32, inflateRawSync } from "node:zlib";
import { F32 } from "../ir/types.ts";
import { parseNarrow } from "../meaning/floats.ts";
import { floatFormat } from "../meaning/scalar-types.ts";
import type { Heap } from "./heap.ts";
import { alive, type Bytes, type Datum, elementsOf, follow, Panic, type Tensor, type Text, toBytes } from "./values.ts";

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

const BYTES = Array.from({ length: 256 }, (_, byte) => BigInt(byte));

/** Nothing if the data is damaged. */
function inflate(packed: Buffer): Buffer {
  try {
    return inflateRawSync(packed, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return Buffer.alloc(0);
  }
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
      if (error instanceof Panic) throw error;
      append(message, `cannot ${verb} ${bytesAt(path)}: ${(error as Error).message}`);
      return 0n;
    }
  };
  const bufferAt = (reference: Datum): Buffer => Buffer.from(elementsOf(follow(reference).value as Tensor).map(Number));
  const tensorOf = (bytes: Uint8Array): Tensor =>
    heap.tensor(
      [bytes.length],
      Array.from(bytes, (byte) => BYTES[byte]),
    );
  const readFloat = (text: string, isSingle: Datum): number => {
    const value = Number(text.replace(/inf.*/i, "Infinity"));
    return isSingle ? parseNarrow(text, value, floatFormat(F32)) : value;
  };
  return {
    nadya_map_file: (path, message) => {
      let contents = "";
      attempt("read", path, message, () => {
        contents = host.readFile(bytesAt(path));
      });
      return tensorOf(Buffer.from(contents, "latin1"));
    },
    nadya_append_bytes: (text, bytes) => append(text, bufferAt(bytes).toString("latin1")),
    nadya_inflate: (packed, size, message) => {
      const inflated = inflate(bufferAt(packed)).subarray(0, Number(size));
      if (inflated.length < Number(size)) append(message, "is damaged: it cannot be inflated to its size");
      return tensorOf(inflated);
    },
    nadya_crc32: (bytes) => BigInt(crc32(bufferAt(bytes))),
    nadya_read_float: (digits, isSingle) => readFloat(bufferAt(digits).toString().replace(",", "."), isSingle),
    nadya_argument_count: () => BigInt(host.args.length),
    nadya_argument: (index) => heap.text(toBytes(host.args[Number(index)])),
    nadya_clock: () => host.clock(),
    nadya_write: (text) => void host.write(bytesAt(text), "stdout"),
    nadya_read_line: (line) => {
      const bytes = host.readLine();
      append(line, bytes.replace(/\r?\n$/, ""));
      return BigInt(bytes !== "");
    },
    nadya_read_file: (path, contents) =>
      attempt("read", path, contents, () => append(contents, host.readFile(bytesAt(path)))),
    nadya_write_file: (path, contents, message) =>
      attempt("write", path, message, () => host.writeFile(bytesAt(path), bytesAt(contents))),
    nadya_parse_float: (text, isSingle) => readFloat(bytesAt(text), isSingle),
    nadya_pack: (bytes, bits, size) =>
      append(
        bytes,
        String.fromCharCode(
          ...Array.from({ length: Number(size) }, (_, at) => Number(((bits as bigint) >> BigInt(8 * at)) & 255n)),
        ),
      ),
  };
}
