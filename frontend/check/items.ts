// The declarations of one file, collected by name before any body is checked.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import * as ast from "../syntax/ast.ts";
import { attributeValue, checkAttributes, hasAttribute } from "./attributes.ts";
import { suggestName } from "./suggest.ts";

interface Declaration {
  readonly name: string;
  readonly loc: Location;
  readonly unit: FileScope;
  readonly isPrivate: boolean;
}

/** What an `impl` adds to a type. */
export interface Implementation {
  readonly methods: Map<string, FunctionDecl>;
  readonly sections: TraitSection[];
  /** The methods and traits that a section with an error was meant to give. */
  readonly lost: Set<string>;
  /** The written copy and drop, under `Copy` and `Drop`. */
  readonly hooks: Map<string, FunctionDecl>;
}

/** One trait of one type, for one choice of the trait's arguments. */
export interface TraitSection {
  readonly trait: TraitDecl;
  readonly syntax: ast.Trait;
  readonly unit: FileScope;
  /** The `impl`'s parameters. */
  readonly params: readonly ast.Name[];
  /** Its own, and the trait's default ones. */
  readonly methods: Map<string, FunctionDecl>;
}

export interface TypeDecl extends Declaration, Implementation {
  readonly kind: "type";
  readonly syntax: ast.TypeItem;
  /** Fields, or cases. */
  readonly members: readonly { member: ast.Field; isPrivate: boolean }[];
  readonly isScoped: boolean;
}

export interface CaseDecl extends Declaration {
  readonly kind: "case";
  readonly union: TypeDecl;
  readonly index: number;
}

export interface FunctionDecl extends Declaration {
  readonly kind: "fun";
  readonly syntax: ast.Fun;
  /** The `impl`'s parameters, then the template's. */
  readonly typeParams: readonly ast.TemplateParameter[];
  /** For a method: `Self`, as written in `unit`. */
  readonly self?: { readonly type: ast.TypeExpr; readonly unit: FileScope };
  /** For a method of a trait: where its type got it. */
  readonly section?: TraitSection;
  /** The file's top-level statements, or a `main` with a `?`. Its end gives exit code 0. */
  readonly isScript?: boolean;
}

export interface ConstDecl extends Declaration {
  readonly kind: "const";
  readonly syntax: ast.Const;
}

export interface TraitDecl extends Declaration {
  readonly kind: "trait";
  readonly syntax: ast.Trait;
  readonly params: readonly ast.Name[];
}

export interface AliasDecl extends Declaration {
  readonly kind: "alias";
  readonly syntax: ast.Alias;
}

export type Decl = TypeDecl | CaseDecl | FunctionDecl | ConstDecl | TraitDecl | AliasDecl;

/** One source file. */
export class FileScope {
  readonly types = new Map<string, TypeDecl | TraitDecl | AliasDecl>();
  /** Functions, constants, cases, and structs as their own constructors. */
  readonly values = new Map<string, Decl>();
  /** By alias, or else by last name and by whole path. */
  readonly imports = new Map<string, FileScope>();
  /** Those imported without `as`, whose names may also be used bare. */
  readonly opened: FileScope[] = [];
  readonly importItems: ast.Import[] = [];
  readonly impls: ast.Impl[] = [];
  readonly statements: ast.Statement[] = [];
  /** Every function and method that it defines. */
  readonly functions: FunctionDecl[] = [];

  constructor(
    /** Its module path, which prefixes its symbols; empty for the main file. */
    readonly path: string,
    readonly isLibrary: boolean,
  ) {}
}

export const emptyImplementation = (): Implementation => ({
  methods: new Map(),
  sections: [],
  lost: new Set(),
  hooks: new Map(),
});

/** Adds a declaration under its name, unless the name is taken. */
export function define<T extends { loc: Location }>(
  table: Map<string, T>,
  name: string,
  item: T,
  diagnostics: Diagnostics,
): boolean {
  const earlier = table.get(name);
  if (earlier) {
    diagnostics.error("duplicate-name", item.loc, `\`${name}\` is defined twice`, {
      notes: [{ message: "the first definition is here", loc: earlier.loc }],
      help: "rename one of them",
    });
  } else table.set(name, item);
  return !earlier;
}

export function rejectDuplicates(names: readonly ast.Name[], diagnostics: Diagnostics): void {
  const seen = new Map<string, ast.Name>();
  for (const name of names) if (name.text !== "_") define(seen, name.text, name, diagnostics);
}

export function declareFunction(
  syntax: ast.Fun,
  unit: FileScope,
  isPrivate: boolean,
  diagnostics: Diagnostics,
): FunctionDecl {
  checkAttributes(syntax.attributes, unit.isLibrary ? "library fun" : "fun", diagnostics);
  rejectDuplicates(
    syntax.params.map((param) => param.name),
    diagnostics,
  );
  rejectDuplicates(
    syntax.template.map((param) => param.name),
    diagnostics,
  );
  for (const { text, isBehind, loc } of syntax.from ?? []) {
    if (isBehind && syntax.params.some(({ name, type }) => name.text === text && type?.kind !== "borrow"))
      diagnostics.error(
        "type-mismatch",
        loc,
        `\`@\` needs a parameter that is written as a borrow, and \`${text}\` is not`,
      );
    const names = syntax.params.map(({ name }) => name.text);
    if (!names.includes(text))
      diagnostics.error("unknown-name", loc, `\`${syntax.name.text}\` has no parameter \`${text}\``, {
        help: suggestName(text, names),
      });
  }
  return {
    kind: "fun",
    name: syntax.name.text,
    loc: syntax.name.loc,
    unit,
    isPrivate,
    syntax,
    typeParams: syntax.template,
  };
}

export function collectItems(file: ast.File, unit: FileScope, diagnostics: Diagnostics): void {
  for (const { member: item, isPrivate } of ast.flatten(file.items)) {
    const named = ({ text, loc }: ast.Name): Declaration => ({ name: text, loc, unit, isPrivate });
    switch (item.kind) {
      case "module":
        unit.importItems.push(item);
        break;
      case "impl":
        unit.impls.push(item);
        break;
      case "fun": {
        const decl = declareFunction(item, unit, isPrivate, diagnostics);
        if (define(unit.values, decl.name, decl, diagnostics)) unit.functions.push(decl);
        break;
      }
      case "const":
        define(unit.values, item.name.text, { kind: "const", ...named(item.name), syntax: item }, diagnostics);
        break;
      case "trait":
        collectTrait(item, named(item.path[0]), diagnostics);
        break;
      case "alias":
        rejectDuplicates(item.params, diagnostics);
        define(unit.types, item.name.text, { kind: "alias", ...named(item.name), syntax: item }, diagnostics);
        break;
      case "type":
        collectType(item, named, unit, diagnostics);
        break;
      default:
        unit.statements.push(item);
    }
  }
}

function collectTrait(syntax: ast.Trait, declaration: Declaration, diagnostics: Diagnostics): void {
  const params = syntax.args.flatMap((arg) => {
    if (arg.kind === "named" && arg.path.length === 1 && arg.args.length === 0) return arg.path;
    diagnostics.error("syntax", arg.loc, "expected the name of a type parameter");
    return [];
  });
  rejectDuplicates(params, diagnostics);
  rejectDuplicates(
    syntax.functions.map((method) => method.name),
    diagnostics,
  );
  define(declaration.unit.types, declaration.name, { kind: "trait", ...declaration, syntax, params }, diagnostics);
}

function collectType(
  syntax: ast.TypeItem,
  named: (name: ast.Name) => Declaration,
  unit: FileScope,
  diagnostics: Diagnostics,
): void {
  checkAttributes(syntax.attributes, "type", diagnostics);
  const members = ast.flatten(syntax.members);
  const isScoped = hasAttribute(syntax.attributes, "Scoped");
  const decl: TypeDecl = { kind: "type", ...named(syntax.name), ...emptyImplementation(), syntax, members, isScoped };
  if (!define(unit.types, decl.name, decl, diagnostics)) return;
  rejectDuplicates(syntax.params, diagnostics);
  if (!syntax.isUnion) {
    rejectDuplicates(
      members.map(({ member }) => member.name),
      diagnostics,
    );
    define(unit.values, decl.name, decl, diagnostics);
    return;
  }
  members.forEach(({ member }, index) => {
    define(unit.values, member.name.text, { kind: "case", ...named(member.name), union: decl, index }, diagnostics);
  });
}

/** A method's declaration in its trait. */
export const promisedBy = ({ name, section }: FunctionDecl): ast.Fun | undefined =>
  section?.trait.syntax.functions.find((promised) => promised.name.text === name);

export const hasSelf = (decl: FunctionDecl): boolean =>
  decl.self !== undefined && decl.syntax.params[0]?.name.text === "self";
export const isExtern = (decl: FunctionDecl): boolean =>
  ["Extern", "CAbi"].some((name) => hasAttribute(decl.syntax.attributes, name));

export const isTest = (decl: FunctionDecl): boolean => hasAttribute(decl.syntax.attributes, "Test");

export const externName = (decl: FunctionDecl): string => attributeValue(decl.syntax.attributes, "Extern") ?? decl.name;

/** For a variadic C function: how many parameters come before its `...`. */
export function fixedParameters({ syntax }: FunctionDecl): number | undefined {
  const text = attributeValue(syntax.attributes, "CAbi");
  return text === undefined ? undefined : Number(text);
}
export const declares = (decl: TypeDecl, trait: string): boolean =>
  decl.syntax.traits.some(({ text }) => text === trait);
