// Whether a `trait` section of an `impl` keeps what its trait promises.

import type { Details, ErrorCode } from "../../dialect/ir/diagnostics.ts";
import { throughBorrows } from "./context.ts";
import type { FunctionDecl, TraitSection } from "./items.ts";
import { elementOf } from "./operators.ts";
import type { Program } from "./program.ts";
import { functionScope, signatureIn, signatureOf } from "./resolve-type.ts";
import { coreName, hasByItself, isArithmetic, showTrait, traitArguments } from "./traits.ts";
import type { Ty } from "./types.ts";
import * as t from "./types.ts";
import { Solver } from "./unify.ts";

/** Reports a section that the type cannot have, by itself or beside the earlier ones. */
export function fitsType(program: Program, section: TraitSection, self: Ty, earlier: readonly TraitSection[]): boolean {
  const { trait, syntax } = section;
  const { loc } = syntax.path[0];
  const refuse = (code: ErrorCode, message: string, details?: Details): false => {
    program.diagnostics.error(code, loc, message, details);
    return false;
  };
  if (syntax.args.length !== trait.params.length && !(syntax.args.length === 0 && isArithmetic(trait)))
    return refuse(
      "trait-mismatch",
      `\`${trait.name}\` takes ${trait.params.length} type argument(s), not ${syntax.args.length}`,
    );
  const args = traitArguments(program, section, self);
  const shown = showTrait(trait.name, args, self);
  if (args.some(t.hasError)) return false;
  const isTaken =
    isArithmetic(trait) && t.scalarClass(self)
      ? args.every((arg) => t.scalarClass(elementOf(throughBorrows(arg))))
      : !t.declOf(self) && hasByItself(program, self, trait.name, args);
  if (coreName(trait) && (isTaken || (!t.declOf(self) && ["Index", "Iterator"].includes(trait.name))))
    return refuse("trait-mismatch", `the language decides what \`${shown}\` is for ${t.describe(self)}`, {
      help: "wrap it in a struct",
    });
  const isSame = (other: TraitSection): boolean =>
    other.trait === trait && t.show(t.tuple(traitArguments(program, other, self))) === t.show(t.tuple(args));
  const twin = earlier.find(isSame);
  return (
    !twin ||
    (trait.params.length === 0 && !coreName(trait)) ||
    refuse("duplicate-name", `\`${shown}\` is implemented twice for this type`, {
      notes: [{ message: "the first is here", loc: twin.syntax.path[0].loc }],
    })
  );
}

/** What is wrong with a method of a section, and what would mend it. */
export function signatureFault(
  program: Program,
  method: FunctionDecl,
  section: TraitSection,
): [string, string] | undefined {
  const { trait } = section;
  const promised = trait.syntax.functions.find(({ name }) => name.text === method.name);
  if (!promised)
    return [`the trait \`${trait.name}\` has no function \`${method.name}\``, "move it out of this section"];
  const typeArgs = method.typeParams.map(() => t.unknown());
  const found = signatureIn(functionScope(program, method, typeArgs), method.syntax);
  const outer = method.typeParams.slice(0, section.params.length);
  const inherited = { ...method, unit: trait.unit, syntax: promised, typeParams: [...outer, ...promised.template] };
  const scope = functionScope(
    program,
    inherited,
    inherited.typeParams.map((_, index) => typeArgs[index] ?? t.unknown()),
  );
  const wanted = signatureIn({ ...scope, infers: trait.unit.isLibrary }, promised);
  const help = `it is \`${t.show(wanted)}\``;
  const isIndex = coreName(trait) === "Index";
  // An operand may be borrowed or not, as the method likes.
  const loosened = (signature: Ty): Ty =>
    t.fn(
      t
        .paramsOf(signature)
        .map((param, at) =>
          t.kindOf(param) === "ref" && (isArithmetic(trait) || (isIndex && at > 0)) ? t.argsOf(param)[0] : param,
        ),
      t.resultOf(signature),
    );
  const solver = new Solver();
  const isOperator = isArithmetic(trait) || isIndex;
  if (!solver.unify(loosened(found), loosened(wanted)) || (isOperator && method.syntax.template.length > 0))
    return [`\`${method.name}\` does not have the signature that the trait \`${trait.name}\` gives it`, help];
  const partner = isIndex && section.methods.get(method.name === "at" ? "atMut" : "at");
  const ends = (signature: Ty): Ty => t.tuple([t.argsOf(signature)[1], t.argsOf(t.resultOf(signature))[0]]);
  return partner && !solver.unify(ends(found), ends(signatureOf(program, partner, typeArgs)))
    ? ["`at` and `atMut` must take the same index, and give borrows of the same type", help]
    : undefined;
}
