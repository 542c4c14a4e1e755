#!/usr/bin/env node
// Starts one entry of the bundle, with V8's compiled code from the build. Parsing and compiling a megabyte of
// JavaScript would take longer than compiling a small program. Under another Node, V8 ignores that cache.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import type { ENTRIES } from "./entry.ts";

/** The build makes one launcher for each entry. */
declare const ENTRY: keyof typeof ENTRIES;

const [filename, cache] = [join(__dirname, "bundle.js"), join(__dirname, "bundle.cache")];
const source = `(function (module, require, __filename) {${readFileSync(filename, "utf8")}\n})`;
const script = new Script(source, { filename, cachedData: existsSync(cache) ? readFileSync(cache) : undefined });
const bundle = { exports: {} as { ENTRIES: typeof ENTRIES } };
script.runInThisContext()(bundle, require, filename);
bundle.exports.ENTRIES[ENTRY](process.argv.slice(2)).then(() => {
  if (ENTRY === "warm-up") writeFileSync(cache, script.createCachedData());
});
