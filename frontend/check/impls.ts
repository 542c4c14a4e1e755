// Attaches each `impl`'s methods, traits and hooks to its type, and checks them against what they promise.

import * as ast from "../syntax/ast.ts";
import { hasAttribute } from "./attributes.ts";
import { fitsType, signatureFault } from "./conformance.ts";
import type { TraitSection } from "./items.ts";
import {
  declareFunction,
  declares,
  define,
  emptyImplementation,
  type FileScope,
  type FunctionDecl,
  type Implementation,
  type TypeDecl,
} from "./items.ts";
import type { Program } from "./program.ts";
import {
  BUILTIN_TYPE_NAMES,
  bindParameters,
  functionScope,
  resolveType,
  signatureIn,
  signatureOf,
} from "./resolve-type.ts";
import { ANY_TRAIT, coreName, isHook, resolveTrait } from "./traits.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { Solver } from "./unify.ts";

const HOOKS: Readonly<Record<string, { name: string; shape: string; signature: (self: Ty) => Ty }>> = {
  Copy: { name: "copy", shape: "fun copy(&self : Self) -> Self", signature: (self) => t.fn([t.ref(self)], self) },
  Drop: {
    name: "drop",
    shape: "fun drop(mut& self : Self) -> ()",
    signature: (self) => t.fn([t.ref(self, true)], t.UNIT),
  },
};

export function collectImpls(program: Program, unit: FileScope): void {
  const mentioned = new Map<Implementation, Set<string>>();
  for (const impl of unit.impls) {
    const target = findTarget(program, unit, impl);
    if (target) new ImplCollector(program, unit, impl, target, mentioned).collect();
    else
      for (const { member } of ast.flatten(impl.members))
        for (const { text } of member.kind === "fun"
          ? [member.name]
          : [member.path[0], ...member.functions.map(({ name }) => name)])
          program.lostMembers.add(text);
  }
  for (const decl of unit.types.values()) if (decl.kind === "type") checkWithClause(program, decl, mentioned.get(decl));
}

function findTarget(program: Program, unit: FileScope, impl: ast.Impl): Implementation | TypeDecl | undefined {
  const { text } = impl.path[0];
  if (!unit.types.has(text) && (t.SCALAR_TYPES.has(text) || text === "string")) {
    const implementation = program.builtinImplementations.get(text) ?? emptyImplementation();
    program.builtinImplementations.set(text, implementation);
    return implementation;
  }
  if (!program.lookup(unit, text, "types") && BUILTIN_TYPE_NAMES.includes(text)) {
    const help = "write a function that takes it as a parameter, or wrap it in a struct";
    program.diagnostics.error("type-mismatch", impl.path[0].loc, `\`${text}\` cannot be given methods`, { help });
    return undefined;
  }
  const decl = program.resolvePath(unit, impl.path, "types", "type");
  if (decl?.kind === "type" && (impl.params.length === decl.syntax.params.length || impl.params.length === 0))
    return decl;
  const message =
    decl?.kind === "type"
      ? `takes ${decl.syntax.params.length} type argument(s)`
      : decl?.kind === "alias"
        ? "is an alias; an `impl` names the type itself"
        : "is a trait, not a type";
  if (decl) program.diagnostics.error("type-mismatch", impl.path[0].loc, `\`${decl.name}\` ${message}`);
  return undefined;
}

function checkWithClause(program: Program, decl: TypeDecl, written: ReadonlySet<string> | undefined): void {
  const { diagnostics } = program;
  for (const trait of decl.syntax.traits) {
    if (isHook([trait]) || program.lostNames.has(trait.text) || decl.lost.has(trait.text)) continue;
    const own = resolveTrait(program, decl.unit, [trait]);
    if (own && !decl.sections.some((section) => section.trait === own)) {
      diagnostics.error("trait-mismatch", trait.loc, `no \`impl ${decl.name}\` has a \`trait ${trait.text}\` section`);
    }
  }
  if (declares(decl, "Drop") && !written?.has("Drop") && !program.lostNames.has("Drop")) {
    diagnostics.error(
      "trait-mismatch",
      decl.loc,
      `\`${decl.name}\` is declared \`with Drop\`, but has no written drop`,
      {
        help: `add \`trait Drop\` with \`${HOOKS.Drop.shape}\` to \`impl ${decl.name}\`, or remove \`Drop\` here`,
      },
    );
  }
}

class ImplCollector {
  private readonly decl: TypeDecl | undefined;
  private readonly params: readonly ast.Name[];

  constructor(
    private readonly program: Program,
    private readonly unit: FileScope,
    private readonly impl: ast.Impl,
    private readonly target: Implementation | TypeDecl,
    /** The hooks that each type has a section for, right or wrong. */
    private readonly mentioned: Map<Implementation, Set<string>>,
  ) {
    this.decl = "kind" in target ? target : undefined;
    this.params = impl.params.length > 0 ? impl.params : (this.decl?.syntax.params ?? []);
  }

  collect(): void {
    for (const { member, isPrivate } of ast.flatten(this.impl.members)) {
      if (member.kind === "fun") this.addMethod(this.method(member, this.unit, isPrivate));
      else if (isHook(member.path)) this.addHook(member);
      else this.addTrait(member);
    }
  }

  private get name(): string {
    return this.impl.path.at(-1)?.text as string;
  }

  private get selfType(): ast.TypeExpr {
    const args = this.params.map((name): ast.TypeExpr => ({ kind: "named", path: [name], args: [], loc: name.loc }));
    return { kind: "named", path: this.impl.path, args, loc: this.impl.path[0].loc };
  }

  private method(syntax: ast.Fun, home: FileScope, isPrivate: boolean, section?: TraitSection): FunctionDecl {
    const typeParams = [...this.params.map((name) => ({ name, bounds: [] })), ...syntax.template];
    return {
      ...declareFunction(syntax, home, isPrivate, this.program.diagnostics),
      typeParams,
      self: { type: this.selfType, unit: this.unit },
      section,
    };
  }

  private addMethod(method: FunctionDecl): void {
    const { methods } = this.target;
    const earlier = methods.get(method.name);
    if (earlier && hasAttribute(earlier.syntax.attributes, "Optional")) methods.delete(method.name);
    const isOverload =
      earlier?.section && earlier.section !== method.section && earlier.section.trait === method.section?.trait;
    if (isOverload || define(methods, method.name, method, this.program.diagnostics)) this.unit.functions.push(method);
  }

  private mismatch(where: ast.Trait | ast.Fun, message: string, help?: string): void {
    const { loc } = where.kind === "trait" ? where.path[0] : where.name;
    this.program.diagnostics.error("trait-mismatch", loc, message, { help });
  }

  /** Whether a method's signature is the one that `wanted` makes from its `Self`. */
  private conforms(method: FunctionDecl, wanted: (scope: ReturnType<typeof functionScope>) => Ty): boolean {
    const scope = functionScope(
      this.program,
      method,
      method.typeParams.map(() => t.unknown()),
    );
    return new Solver().unify(signatureIn(scope, method.syntax), wanted(scope));
  }

  private addHook(section: ast.Trait): void {
    const trait = section.path[0].text;
    const { name, shape, signature } = HOOKS[trait];
    const { decl } = this;
    this.mentioned.set(this.target, new Set([...(this.mentioned.get(this.target) ?? []), trait]));
    const [syntax] = section.functions;
    if (!decl || decl.syntax.isUnion || decl.unit !== this.unit) {
      this.mismatch(section, `only a struct of this file can have a written ${name}`);
    } else if (!declares(decl, trait)) {
      this.mismatch(
        section,
        `\`${this.name}\` has a written ${name}, but is not declared \`with ${trait}\``,
        `write \`type ${this.name} with ${[...decl.syntax.traits.map(({ text }) => text), trait].join(" | ")}\``,
      );
      // Carry on as if it were, so that no copy of it is blamed too.
      decl.syntax.traits.push(section.path[0]);
    } else if (section.functions.length !== 1 || syntax.name.text !== name || syntax.template.length > 0) {
      this.mismatch(section, `\`trait ${trait}\` holds one function: \`${shape}\``);
    } else {
      const hook = this.method(syntax, this.unit, true);
      if (!this.conforms(hook, (scope) => signature(scope.params.get("Self") as Ty))) {
        this.mismatch(section, `a written ${name} has the signature \`${shape}\``);
      } else if (define(decl.hooks, trait, hook, this.program.diagnostics)) this.unit.functions.push(hook);
    }
  }

  private addTrait(syntax: ast.Trait): void {
    const { program, unit, params } = this;
    const trait = resolveTrait(program, unit, syntax.path);
    const section: TraitSection | undefined = trait && { trait, syntax, unit, params, methods: new Map() };
    const self = resolveType(
      {
        program,
        unit,
        params: bindParameters(
          params,
          params.map(() => t.unknown()),
        ),
      },
      this.selfType,
    );
    if (!trait || !section || !fitsType(program, section, self, this.target.sections)) {
      // Uses of it are no further errors.
      if (!trait) this.target.lost.add(ANY_TRAIT);
      for (const { text } of [syntax.path[0], ...syntax.functions.map(({ name }) => name)]) this.target.lost.add(text);
      return;
    }
    let isSound = true;
    for (const written of syntax.functions) {
      const method = this.method(written, unit, false, section);
      this.addMethod(method);
      const fault = signatureFault(program, method, section);
      if (fault) this.mismatch(syntax, ...fault);
      section.methods.set(method.name, method);
      const typeArgs = method.typeParams.map(() => t.unknown());
      isSound &&=
        !fault && !t.hasError(signatureOf(program, method, typeArgs)) && this.unit.functions.at(-1) === method;
    }
    for (const promised of trait.syntax.functions) {
      const { text } = promised.name;
      if (syntax.functions.some(({ name }) => name.text === text) || hasAttribute(promised.attributes, "Optional"))
        continue;
      if (!promised.body) {
        this.mismatch(syntax, `\`${this.name}\` lacks \`${text}\`, which the trait \`${trait.name}\` asks for`);
        this.target.lost.add(text);
        isSound = false;
        continue;
      }
      const method = this.method(promised, trait.unit, false, section);
      section.methods.set(text, method);
      // The core library's are compiled only where they are used, and give way to a type's own.
      if (!trait.unit.isLibrary) this.addMethod(method);
    }
    // The compiler calls a core trait's methods by itself, and counts on their signatures.
    if (isSound || !coreName(trait)) this.target.sections.push(section);
    else
      for (const name of [trait.name, ...section.methods.keys()]) {
        this.target.lost.add(name);
        if (this.target.methods.get(name)?.section === section) this.target.methods.delete(name);
      }
  }
}
