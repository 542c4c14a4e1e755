// The user's cache. An entry carries its own checksum and appears by a rename, so builds can share it with no lock.

import { createHash } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { replaceFile, writeTo } from "../driver/output.ts";

const DIGEST_BYTES = 32;
const MAX_ENTRIES = 200;

const digestOf = (data: string | Buffer): Buffer => createHash("sha256").update(data).digest();

/** The XDG specification has a relative path ignored. A user with no home gets a folder among the temporary files. */
export function cacheDirectory({ NDC_CACHE_DIR, XDG_CACHE_HOME = "", HOME = "" } = process.env): string {
  if (NDC_CACHE_DIR) return resolve(NDC_CACHE_DIR);
  const base = [XDG_CACHE_HOME, join(HOME, ".cache")].find((path) => isAbsolute(path));
  return base ? join(base, "ndc") : resolve(tmpdir(), `ndc-cache-${process.getuid?.()}`);
}

/** The folder of the entries, if it can be had for this user alone. Without it, nothing is cached. */
export function entryDirectory(): string | undefined {
  const directory = join(cacheDirectory(), "entries");
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    const stats = lstatSync(directory);
    if (!stats.isDirectory() || stats.uid !== process.getuid?.()) return undefined;
    if (stats.mode & 0o077) chmodSync(directory, 0o700);
    return directory;
  } catch {
    return undefined;
  }
}

/** What `produce` gave the last time for this key. */
export async function cached(key: readonly unknown[], produce: () => Promise<Buffer>): Promise<Buffer> {
  const directory = entryDirectory();
  if (!directory) return produce();
  const path = join(directory, digestOf(JSON.stringify(key)).toString("hex"));
  try {
    const entry = readFileSync(path);
    if (digestOf(entry.subarray(DIGEST_BYTES)).equals(entry.subarray(0, DIGEST_BYTES)))
      return entry.subarray(DIGEST_BYTES);
    writeTo("stderr", `ndc: the cache entry ${path} is damaged; making it again\n`);
  } catch {
    // It is not there yet.
  }
  const contents = await produce();
  try {
    replaceFile(path, Buffer.concat([digestOf(contents), contents]), 0o600);
    prune(directory);
  } catch {
    // A cache that cannot be written only makes the next build slower.
  }
  return contents;
}

function prune(directory: string): void {
  const paths = readdirSync(directory).map((name) => join(directory, name));
  if (paths.length <= MAX_ENTRIES) return;
  const oldestFirst = paths.map((path) => ({ path, used: statSync(path).atimeMs })).sort((a, b) => a.used - b.used);
  for (const { path } of oldestFirst.slice(0, MAX_ENTRIES / 2)) rmSync(path, { force: true });
}

/** What changes when a program is replaced by another version. */
export const fingerprint = (path: string): string =>
  `${realpathSync(path)} ${statSync(path).size} ${statSync(path).mtimeMs}`;
