// Type constraints as data, so that the verifier can test them and IRDL and ODS can spell them.

import { BOOL, INDEX, lvalueType, refType, STRING, scalarIn, type Type, type TypeKind, vecType } from "../ir/types.ts";

export type Constraint =
  | { readonly is: "any" }
  /** Every mention of one variable in an op stands for the same type. */
  | { readonly is: "variable"; readonly name: string; readonly bound: Constraint }
  | { readonly is: "type"; readonly type: Type }
  | { readonly is: "kind"; readonly kind: TypeKind }
  | { readonly is: "wrapper"; readonly kind: "lvalue" | "ref" | "vec"; readonly inner: Constraint }
  | { readonly is: "either"; readonly options: readonly Constraint[] }
  /** For upstream ops, whose constraints are never exported. */
  | { readonly is: "test"; readonly description: string; readonly test: (type: Type) => boolean };

export type Bindings = Record<string, Type>;

export const ANY: Constraint = { is: "any" };
export const variable = (name: string, bound: Constraint = ANY): Constraint => ({ is: "variable", name, bound });
export const exactly = (type: Type): Constraint => ({ is: "type", type });
export const kind = (name: TypeKind): Constraint => ({ is: "kind", kind: name });
export const place = (inner: Constraint): Constraint => ({ is: "wrapper", kind: "lvalue", inner });
export const ref = (inner: Constraint): Constraint => ({ is: "wrapper", kind: "ref", inner });
export const vec = (inner: Constraint): Constraint => ({ is: "wrapper", kind: "vec", inner });
export const either = (...options: Constraint[]): Constraint => ({ is: "either", options });
export const placeOrValue = (inner: Constraint): Constraint => either(place(inner), inner);
export const satisfying = (description: string, test: (type: Type) => boolean): Constraint => ({
  is: "test",
  description,
  test,
});

export const T = variable("T");
export const AN_INDEX = exactly(INDEX);
export const A_BOOL = exactly(BOOL);
export const A_STRING = exactly(STRING);
export const A_SCALAR = either(kind("int"), AN_INDEX, kind("float"));
export const AN_ELEMENT = either(kind("int"), AN_INDEX, kind("float"), kind("complex"));
export const FLOATS = satisfying("made of floats", (type) => scalarIn(type).kind === "float");
export const INTEGERS = satisfying("made of signless integers", (type) => {
  const lane = scalarIn(type);
  return lane.kind === "index" || (lane.kind === "int" && !lane.unsigned);
});

const innerType = (type: Type): Type | undefined =>
  type.kind === "vec" ? type.element : type.kind === "lvalue" || type.kind === "ref" ? type.target : undefined;

/** Whether `type` meets the constraint. Variables met for the first time are added to `bindings`. */
export function matches(constraint: Constraint, type: Type, bindings: Bindings): boolean {
  switch (constraint.is) {
    case "any":
      return true;
    case "variable": {
      const bound = bindings[constraint.name];
      if (bound) return bound === type;
      if (!matches(constraint.bound, type, bindings)) return false;
      bindings[constraint.name] = type;
      return true;
    }
    case "type":
      return constraint.type === type;
    case "kind":
      return constraint.kind === type.kind;
    case "wrapper":
      return constraint.kind === type.kind && matches(constraint.inner, innerType(type) as Type, bindings);
    case "either":
      return constraint.options.some((option) => matches(option, type, bindings));
    case "test":
      return constraint.test(type);
  }
}

/** The one type that meets the constraint, if the bindings leave only one. */
export function resolve(constraint: Constraint, bindings: Bindings, mutable: boolean): Type | undefined {
  if (constraint.is === "variable") return bindings[constraint.name];
  if (constraint.is === "type") return constraint.type;
  if (constraint.is !== "wrapper") return undefined;
  const inner = resolve(constraint.inner, bindings, mutable);
  if (!inner) return undefined;
  if (constraint.kind === "ref") return refType(inner, mutable);
  return constraint.kind === "lvalue" ? lvalueType(inner) : vecType(inner);
}

export function describe(constraint: Constraint, bindings: Bindings = {}): string {
  switch (constraint.is) {
    case "any":
      return "any";
    case "variable":
      return (
        bindings[constraint.name]?.text ?? (constraint.bound === ANY ? constraint.name : describe(constraint.bound))
      );
    case "type":
      return constraint.type.text.replace("!nadyaCore.", "");
    case "kind":
      return constraint.kind;
    case "wrapper":
      return `${constraint.kind}<${describe(constraint.inner, bindings)}>`;
    case "either":
      return constraint.options.map((option) => describe(option, bindings)).join(" or ");
    case "test":
      return constraint.description;
  }
}
