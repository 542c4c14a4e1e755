// A whole program: its files, loaded by following imports, and the look-up of names across them.

import { type Diagnostics, FatalError } from "../../dialect/ir/diagnostics.ts";
import type { Location, SourceFile } from "../../dialect/ir/location.ts";
import { bitWidth } from "../../dialect/ir/types.ts";
import type { Leaves } from "../../dialect/meaning/data.ts";
import type * as ast from "../syntax/ast.ts";
import { parseFile } from "../syntax/parse.ts";
import type { Constant } from "./constants.ts";
import { foreignNameHelp } from "./foreign-names.ts";
import { collectImpls } from "./impls.ts";
import type { AliasDecl, FunctionDecl } from "./items.ts";
import { type ConstDecl, collectItems, type Decl, FileScope, type Implementation } from "./items.ts";
import type { Code } from "./quotes.ts";
import type { TypeScope } from "./resolve-type.ts";
import { suggestName } from "./suggest.ts";
import type { Body, Expr } from "./tree.ts";
import { SCALAR_TYPES, show, type Ty } from "./types.ts";

/** Finds the file of a module path such as `geometry.shapes` or `core.Map`, for the program whose main file is `main`. */
export type ModuleLoader = (
  path: readonly string[],
  main: string,
) => SourceFile | { readonly tried: string; readonly cause: string };

/** Told of each name as it is resolved; the editor server builds hovers and jumps from these. */
export type NameObserver = (use: Location, target: { name: string; loc: Location; type?: Ty; decl?: Decl }) => void;

/** The core library's files whose names are always there. Each is parsed only if the program uses it. */
const PRELUDE: Readonly<Record<string, readonly string[]>> = {
  Option: ["Option", "Some", "None", "Result", "Ok", "Error"],
  System: ["args", "clock", "write", "readLine", "readFile", "writeFile"],
  Parse: ["parse"],
  Text: ["split"],
  Sort: ["sort", "sortBy"],
  Npy: ["loadNpy", "saveNpy"],
  Array: ["flip", "roll", "pad", "diff", "take", "outer", "toTensor", "toVec", "sign", "allClose"],
  Lines: ["sorted", "argsort"],
  Table: ["show"],
  Code: ["code"],
};
const PRELUDE_FILE = new Map(Object.entries(PRELUDE).flatMap(([file, names]) => names.map((name) => [name, file])));
export const PRELUDE_NAMES: readonly string[] = [...PRELUDE_FILE.keys()].filter((name) => name !== "code");

/** An expression that is to be computed while compiling. */
export interface Request {
  readonly body: Expr;
  readonly syntax: ast.Expr;
  readonly types: TypeScope;
  readonly what: string;
  readonly loc: Location;
}

export type Namespace = "types" | "values";

export class Program {
  readonly units = new Map<string, FileScope>();
  /** The `impl`s of built-in types, by the type's name. */
  readonly builtinImplementations = new Map<string, Implementation>();
  /** `undefined` marks one that is being evaluated. */
  readonly constants = new Map<ConstDecl, Constant | undefined>();
  /** A file is missing, so checking would only add false errors. */
  isIncomplete = false;
  private readonly byFile = new Map<string, FileScope>();
  private readonly loading: FileScope[] = [];
  private main = "";
  /** What items with syntax errors may declare. */
  readonly lostNames = new Set<string>();
  /** The methods and traits of an `impl` whose type is not known. */
  readonly lostMembers = new Set<string>();

  /** The aliases whose types are being resolved. */
  readonly openAliases: AliasDecl[] = [];
  entry: FunctionDecl | undefined = undefined;
  isForPython = false;
  /** For the program's own files. */
  parse = parseFile;
  /** The functions that have run while compiling, once for each time. */
  readonly computing: FunctionDecl[] = [];
  /** Gives nothing after an error. */
  stage: (request: Request) => Leaves | undefined = () => undefined;
  /** What a value of type `code` stands for. */
  readonly codes: Code[] = [];
  generatedParts = 0;
  /** The bodies that have splices, so that each is run once. */
  readonly splicedBodies = new Map<FunctionDecl, Map<string, Body | undefined>>();

  constructor(
    private readonly loader: ModuleLoader,
    readonly diagnostics: Diagnostics,
    /** The width of the target's vector registers. */
    private readonly vectorBits: () => number,
    readonly observe?: NameObserver,
  ) {}

  /** How many of a number type fill one vector register. */
  lanesOf(element: Ty): number | undefined {
    const type = SCALAR_TYPES.get(show(element));
    return type && this.vectorBits() / Math.max(8, bitWidth(type));
  }

  /** A program has one main file, and a run of tests one for each file that has some. */
  addMain(source: SourceFile, path = ""): FileScope {
    this.main = source.name;
    return this.byFile.get(source.name) ?? this.addFile(source, path, true);
  }

  private addFile(source: SourceFile, wanted: string, isMain = false): FileScope {
    let path = wanted;
    // Two main files may each have a module of one name beside them.
    while (this.units.has(path)) path += "'";
    const unit = new FileScope(path, !isMain && path.startsWith("core."));
    this.units.set(path, unit);
    this.byFile.set(source.name, unit);
    this.loading.push(unit);
    const file = (unit.isLibrary ? parseFile : this.parse)(source, this.diagnostics);
    this.isIncomplete ||= file.isIncomplete;
    for (const name of file.lostNames) this.lostNames.add(name);
    collectItems(file, unit, this.diagnostics);
    for (const item of unit.importItems) this.addImport(unit, item);
    this.loading.pop();
    if (!isMain && unit.statements.length > 0) {
      this.diagnostics.error(
        "syntax",
        unit.statements[0].loc,
        "an imported module holds items only, and no statements",
      );
    }
    if (!this.isIncomplete) collectImpls(this, unit);
    return unit;
  }

  /** A declaration of the core library. */
  core(file: string, name: string, space: Namespace = "values"): Decl | undefined {
    let unit = this.units.get(`core.${file}`);
    if (!unit) {
      const source = this.loader(["core", ...file.split(".")], this.main);
      if ("tried" in source)
        throw new FatalError("unknown-name", { file: source.tried, line: 0, column: 0 }, source.cause);
      unit = this.addFile(source, `core.${file}`);
    }
    return unit[space].get(name);
  }

  /** What a bare name means in a file: its own item, an opened module's, or the core library's. */
  lookup(unit: FileScope, name: string, space: Namespace): Decl | undefined {
    const own = unit[space].get(name);
    if (own) return own;
    for (const opened of unit.opened) {
      const decl = opened[space].get(name);
      if (decl && !decl.isPrivate) return decl;
    }
    const file = PRELUDE_FILE.get(name);
    return file && (file !== "Code" || space === "types") ? this.core(file, name, space) : undefined;
  }

  /** Resolves `Name`, `module.Name` or `Union.Case`, and reports it if that fails. */
  resolvePath(
    unit: FileScope,
    path: readonly ast.Name[],
    space: Namespace,
    what: string,
    others: Iterable<string> = [],
  ): Decl | undefined {
    const last = path[path.length - 1];
    const prefix = path.slice(0, -1);
    const home = prefix.length === 0 ? unit : unit.imports.get(prefix.map((name) => name.text).join("."));
    if (!home) {
      const union = this.resolvePath(unit, prefix, "types", "module or type", unit.imports.keys());
      return union && this.member(union.unit, unit, last, space, what, others);
    }
    const bare = home === unit ? this.lookup(unit, last.text, space) : undefined;
    if (!bare) return this.member(home, unit, last, space, what, others);
    this.rejectAmbiguity(unit, last, bare, space);
    this.observe?.(last.loc, { name: bare.name, loc: bare.loc, decl: bare });
    return bare;
  }

  /** An item of the file `home`, as `user` may see it. */
  member(
    home: FileScope,
    user: FileScope,
    name: ast.Name,
    space: Namespace,
    what: string,
    others: Iterable<string> = [],
  ): Decl | undefined {
    const decl = home[space].get(name.text);
    if (decl) {
      this.checkVisible(decl, user, name);
      this.observe?.(name.loc, { name: decl.name, loc: decl.loc, decl });
      return decl;
    }
    if (this.diagnostics.isFull || this.lostNames.has(name.text)) return undefined;
    const hidden = [...user.imports].find(([, unit]) => home === user && unit[space].has(name.text));
    const privately = hidden?.[1][space].get(name.text);
    if (privately?.isPrivate) this.checkVisible(privately, user, name);
    else {
      const where = home === user ? "" : ` in module \`${home.path}\``;
      this.diagnostics.error("unknown-name", name.loc, `unknown ${what} \`${name.text}\`${where}`, {
        help: hidden
          ? `write \`${hidden[0]}.${name.text}\``
          : ((home === user ? foreignNameHelp(name.text, space) : undefined) ??
            suggestName(name.text, [...others, ...this.namesIn(home, user, space)])),
      });
    }
    return undefined;
  }

  private namesIn(home: FileScope, user: FileScope, space: Namespace): string[] {
    return [home, ...(home === user ? home.opened : [])].flatMap((unit) =>
      [...unit[space]].flatMap(([name, { isPrivate }]) => (isPrivate && unit !== user ? [] : name)),
    );
  }

  checkVisible(decl: { unit: FileScope; isPrivate: boolean; loc: Location }, user: FileScope, name: ast.Name): void {
    if (!decl.isPrivate || decl.unit === user) return;
    this.diagnostics.error("unknown-name", name.loc, `\`${name.text}\` is private to its own file`, {
      notes: [{ message: "it is declared under `private` here", loc: decl.loc }],
    });
  }

  private rejectAmbiguity(unit: FileScope, name: ast.Name, found: Decl, space: Namespace): void {
    if (found.unit === unit) return;
    const rival = unit.opened
      .map((other) => other[space].get(name.text))
      .find((decl) => decl && decl !== found && !decl.isPrivate);
    if (!rival) return;
    this.diagnostics.error(
      "duplicate-name",
      name.loc,
      `both \`${found.unit.path}\` and \`${rival.unit.path}\` define \`${name.text}\``,
      {
        help: `write \`${found.unit.path}.${name.text}\` or \`${rival.unit.path}.${name.text}\``,
      },
    );
  }

  private addImport(unit: FileScope, item: ast.Import): void {
    const parts = item.path.map((name) => name.text);
    const imported = this.load(parts, item.loc);
    if (!imported) {
      this.isIncomplete = true;
      return;
    }
    const short = item.alias ?? item.path[parts.length - 1];
    const earlier = unit.imports.get(short.text);
    if (earlier && earlier !== imported) {
      this.diagnostics.error("duplicate-name", short.loc, `two modules are called \`${short.text}\``, {
        help: "give one of them another name with `as`",
      });
    }
    unit.imports.set(short.text, imported);
    if (item.alias) return;
    unit.imports.set(parts.join("."), imported);
    unit.opened.push(imported);
  }

  private load(parts: readonly string[], loc: Location): FileScope | undefined {
    const path = parts.join(".");
    const source = this.loader(parts, this.main);
    const known = "name" in source ? this.byFile.get(source.name) : undefined;
    const cycleStart = known ? this.loading.indexOf(known) : -1;
    if (cycleStart >= 0) {
      const chain = [path, ...this.loading.slice(cycleStart + 1).map((unit) => unit.path), path].join(" -> ");
      this.diagnostics.error("cycle", loc, `modules import each other: ${chain}`, {
        help: "move what they share into a module of its own",
      });
      return undefined;
    }
    if ("name" in source) return known ?? this.addFile(source, path);
    this.diagnostics.error("unknown-name", loc, `cannot load module \`${path}\`: ${source.tried}: ${source.cause}`);
    return undefined;
  }
}
