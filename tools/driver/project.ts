// `nadya-project.yml`, which marks a project's root and lists more folders of modules.

import { readdirSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type * as Yaml from "yaml";
import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { SourceFile } from "../../dialect/ir/location.ts";
import { suggestName } from "../../frontend/check/suggest.ts";
import { PACKAGE_ROOT } from "../root.ts";
import { attempt } from "./failure.ts";

export const PROJECT_FILE = "nadya-project.yml";

export function pathIs(path: string, kind: "isFile" | "isDirectory"): boolean {
  try {
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

/** A file itself, or the `.ndy` files in a folder and those inside it. Hidden folders, links to folders and `node_modules` are left out. */
export function sourcesUnder(path: string): string[] {
  if (!pathIs(path, "isDirectory")) return [path];
  return attempt(`read ${path}`, () => readdirSync(path, { withFileTypes: true }))
    .filter(
      (entry) =>
        !/^(\.|node_modules$)/.test(entry.name) &&
        (entry.isDirectory() || (entry.name.endsWith(".ndy") && pathIs(join(path, entry.name), "isFile"))),
    )
    .map(({ name }) => join(path, name))
    .sort()
    .flatMap(sourcesUnder);
}

/** The nearest folder, from this one upwards, that has a project file. It is relative if `start` is. */
export function findRoot(start: string, has = (path: string): boolean => pathIs(path, "isFile")): string | undefined {
  for (let folder = start; ; folder = join(folder, "..")) {
    if (has(join(folder, PROJECT_FILE))) return folder;
    if (resolve(folder) === resolve(folder, "..")) return undefined;
  }
}

/** Reports what is wrong with the file, and gives the folders of its `paths`. */
export function readProject(source: SourceFile, diagnostics: Diagnostics): string[] {
  // Loading it takes as long as checking a small program, so only a project pays for that.
  const yaml: typeof Yaml = createRequire(join(PACKAGE_ROOT, "package.json"))("yaml");
  const document = yaml.parseDocument(source.text, { prettyErrors: false });
  const at = (node: unknown): ReturnType<SourceFile["locate"]> => {
    const [start, end] = (yaml.isNode(node) && node.range) || [0, 0];
    return source.locate(start, end);
  };
  const [fault] = document.errors;
  if (fault) {
    diagnostics.error(
      "syntax",
      source.locate(...fault.pos),
      fault.message.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()),
    );
    return [];
  }
  const refuse = (node: unknown, message: string): void => diagnostics.error("syntax", at(node), message);
  const plain = (node: unknown): unknown => (yaml.isAlias(node) ? node.resolve(document) : node);
  const isEmpty = (node: unknown): boolean => !node || (yaml.isScalar(node) && node.value === null);
  const entries = (node: unknown, what: string, keys: readonly string[]): Map<string, unknown> => {
    if (!yaml.isMap(node) && !isEmpty(node)) refuse(node, `${what} is a mapping, with the keys ${keys.join(", ")}`);
    const found = new Map<string, unknown>();
    for (const { key, value } of yaml.isMap(node) ? node.items : []) {
      const name = yaml.isScalar(key) ? String(key.value) : "?";
      if (keys.includes(name)) found.set(name, plain(value));
      else
        diagnostics.warning("unknown-name", at(key), `${what} has no key \`${name}\``, {
          help: suggestName(name, keys),
        });
    }
    return found;
  };
  const top = entries(document.contents, "a project file", ["project", "paths", "file"]);
  for (const [name, value] of entries(top.get("project"), "`project`", ["name", "version"]))
    if (!yaml.isScalar(value)) refuse(value, `\`${name}\` is a single value`);
  const paths = top.get("paths");
  if (!yaml.isSeq(paths) && !isEmpty(paths)) refuse(paths, "`paths` is a list of folders, as in `paths: [lib]`");
  return (yaml.isSeq(paths) ? paths.items : []).flatMap((item) => {
    const node = plain(item);
    if (!yaml.isScalar(node) || isEmpty(node)) {
      refuse(item, "expected the name of a folder");
      return [];
    }
    const name = String(node.source).replaceAll("\\", "/");
    const folder = isAbsolute(name) ? name : join(dirname(source.name), name);
    if (!pathIs(folder, "isDirectory")) diagnostics.warning("unknown-name", at(item), `there is no folder \`${name}\``);
    return [folder];
  });
}
