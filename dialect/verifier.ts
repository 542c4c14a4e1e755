// Checks that a module is well formed: each op against its declaration, then types, symbols and dominance.
// Whether values are consumed exactly once is a separate question, for `passes/ownership/verify-ownership.ts`.

import { type Attribute, attributeOf, isList, isTypeAttribute } from "./attributes.ts";
import { ControlFlow } from "./cfg.ts";
import type { Diagnostics } from "./diagnostics.ts";
import { type Block, type Operation, opsWithin, type Value } from "./ir.ts";
import { LIMITS } from "./limits.ts";
import { ENTRY_POINT, MARK, type Module } from "./module.ts";
import { type Bindings, describe, matches } from "./ops/constraints.ts";
import { type AttributeDefinition, expectTypes, operandDefinition, roleOf, typesOf } from "./ops/definition.ts";
import { inferResults, isOurs } from "./ops/table.ts";
import { childTypes, functionType, I32, isScalar, structType, type Type } from "./types.ts";

type Complaint = string | false | undefined;

/** Reports each malformed op, and says whether there was none. */
export function verifyModule(module: Module, diagnostics: Diagnostics): boolean {
  const before = diagnostics.errorCount;
  const isSound = (): boolean => diagnostics.errorCount === before;
  const report = (op: Operation, complaint: Complaint): void => {
    if (complaint) diagnostics.error("invalid-ir", op.loc, `${op.name}: ${complaint}`);
  };
  const checkType = typeChecker(module);
  const items = module.body.ops();
  const names = new Set<string>();
  // Ops inside functions rely on the declarations, so those are checked first.
  for (const item of items) report(item, verifyOp(item, module, checkType) || verifyName(item, names));
  if (!isSound()) return false;
  const sizeOf = sizer(module);
  for (const item of items) {
    const size = item.name === "nadyaCore.type" && !item.has("union") ? sizeOf(structType(item.string("name"))) : 0;
    report(item, verifyEntry(item) || (Number.isNaN(size) && "the struct contains itself"));
    if (size > LIMITS.typeSize)
      diagnostics.error("limit-exceeded", item.loc, `this struct has more than ${LIMITS.typeSize} parts`);
  }
  for (const item of isSound() ? items : []) {
    const sound = diagnostics.errorCount;
    for (const op of opsWithin(item)) report(op, verifyOp(op, module, checkType) || verifyAggregateChain(op, module));
    if (diagnostics.errorCount === sound && item.blocks.length > 0) verifyDominance(item, module, report);
  }
  return isSound();
}

function verifyName(item: Operation, seen: Set<string>): Complaint {
  const name = item.name === "nadyaCore.type" ? `type ${item.string("name")}` : `@${item.string("sym_name")}`;
  if (seen.has(name)) return `${name} is defined twice`;
  seen.add(name);
  return undefined;
}

function verifyEntry(item: Operation): Complaint {
  const isEntry = item.name === "func.func" && item.string("sym_name") === ENTRY_POINT;
  return (
    isEntry && item.attributes.function_type !== functionType([], [I32]) && `@${ENTRY_POINT} must have type () -> i32`
  );
}

/** Gives the number of parts of a type with its structs written out, or NaN if one of them contains itself. */
function sizer({ facts }: Module): (type: Type) => number {
  const sizes = new Map<Type, number>();
  const sizeOf = (type: Type): number => {
    if (!sizes.has(type)) {
      sizes.set(type, Number.NaN);
      const parts = type.kind === "union" ? [] : facts.fields(type);
      sizes.set(
        type,
        parts.reduce((sum, part) => sum + sizeOf(part), 1),
      );
    }
    return sizes.get(type) as number;
  };
  return sizeOf;
}

function verifyOp(op: Operation, module: Module, checkType: (type: Type) => Complaint): Complaint {
  const types = [...typesOf(op.operands), ...typesOf(op.results)];
  for (const block of op.blocks) types.push(...typesOf(block.args));
  for (const attribute of Object.values(op.attributes)) types.push(...[attribute].flat().filter(isTypeAttribute));
  for (const type of types) {
    const complaint = checkType(type);
    if (complaint) return complaint;
  }
  return (
    verifyPosition(op) ||
    verifyAttributes(op, module) ||
    verifySignature(op, module) ||
    op.definition.verify?.(op, module) ||
    (op.name === "tensor.generate" && op.has(MARK.fused) && verifyFused(op))
  );
}

function verifyFused(generate: Operation): Complaint {
  const [user, other] = generate.result.users.filter(({ name }) => name !== "nadyaCore.drop");
  const runsBody = user?.name === "nadyaCore.reduce" || user?.name === "nadyaCore.store_slice";
  return (
    (!runsBody || other !== undefined) && "is marked as fused, so its one use must be a reduction or a slice store"
  );
}

function verifyPosition(op: Operation): Complaint {
  const { position, successors = 0, region = false } = op.definition;
  const atTop = op.parent?.name === "builtin.module";
  if (op.name === "builtin.module" || atTop !== (position === "module")) {
    return atTop ? "cannot stand directly in a module" : "cannot stand inside a function";
  }
  if (!atTop && (position === "terminator") !== (op.next === undefined)) {
    return position === "terminator" ? "must be the last op of its block" : "cannot end a block; it is no terminator";
  }
  // No other dialect that we use has a terminator for a block that never ends.
  if (!atTop && op.name !== "llvm.unreachable" && op.name.startsWith("llvm.") !== op.parent?.name.startsWith("llvm."))
    return `cannot stand in a ${op.parent?.name}`;
  if (op.successors.length !== successors) return `needs ${successors} successor(s)`;
  if (op.successors.some((block) => block === op.block?.region?.blocks[0])) return "cannot branch to an entry block";
  if (region !== (op.region !== undefined)) return region ? "needs a region" : "takes no region";
  if (op.blocks.some((block) => !block.first)) return "has an empty block";
  return op.blocks.some((block) => block.args.some(({ type }) => type.kind === "lvalue")) && "a place is no argument";
}

function fits(attribute: Attribute, { kind, oneOf }: AttributeDefinition): boolean {
  switch (kind) {
    case "any":
      return true;
    case "unit":
      return attribute === true;
    case "string":
      return typeof attribute === "string" && (oneOf?.includes(attribute) ?? true);
    case "list":
      return isList(attribute);
    case "type":
      return isTypeAttribute(attribute);
    default:
      return attributeOf(attribute, kind) !== undefined;
  }
}

function verifyAttributes(op: Operation, module: Module): Complaint {
  const declared = op.definition.attributes ?? {};
  for (const [name, definition] of Object.entries(declared)) {
    const attribute = op.attributes[name];
    if (attribute === undefined) {
      if (!definition.optional) return `needs the attribute \`${name}\``;
    } else if (!fits(attribute, definition)) {
      return `\`${name}\` must be ${definition.oneOf ? `one of ${definition.oneOf.join(", ")}` : `a ${definition.kind}`}`;
    } else if (definition.kind === "symbol" && !module.lookup(op.string(name))) {
      return `@${op.string(name)} is not defined`;
    }
  }
  const unknown = Object.keys(op.attributes).find((name) => !Object.hasOwn(declared, name) && !name.includes("."));
  return isOurs(op.name) && unknown !== undefined && `has no attribute \`${unknown}\``;
}

function verifySignature(op: Operation, module: Module): Complaint {
  const { definition, operands, results } = op;
  const fixed = definition.operands.filter((operand) => !operand.variadic).length;
  if (operands.length < fixed || (operands.length > fixed && fixed === definition.operands.length)) {
    return `needs ${fixed} operand(s), not ${operands.length}`;
  }
  const bindings: Bindings = {};
  for (const [index, operand] of operands.entries()) {
    const { name, type } = operandDefinition(definition, index);
    if (!matches(type, operand.type, bindings)) {
      return `\`${name}\` must be ${describe(type, bindings)}, not ${operand.type.text}`;
    }
    if (type.is === "any" && operand.type.kind === "lvalue") return `\`${name}\` must be a value, not a place`;
  }
  const inferred = inferResults(definition, { operandTypes: typesOf(operands), attributes: op.attributes, module });
  if (definition.infer && inferred.includes(undefined)) return "has no result for these operands and attributes";
  if (results.length !== inferred.length && !(op.name === "llvm.call" && results.length === 0)) {
    return `has ${inferred.length} result(s), not ${results.length}`;
  }
  if (!definition.result || results.length === 0) return undefined;
  if (definition.result.is === "any" && op.result.type.kind === "lvalue") return "the result cannot be a place";
  if (!matches(definition.result, op.result.type, bindings)) {
    return `the result must be ${describe(definition.result, bindings)}, not ${op.result.type.text}`;
  }
  return definition.infer && expectTypes("the result", typesOf(results), inferred as Type[]);
}

/** A half-filled aggregate must go straight to the `insert` of its next field, since nothing could drop it. */
function verifyAggregateChain(op: Operation, module: Module): Complaint {
  if (op.name !== "nadyaCore.insert") return undefined;
  const index = op.integer("index");
  const source = op.operands[0].op;
  const follows =
    index === 0
      ? source?.name === "nadyaCore.blank"
      : source?.name === op.name && source?.integer("index") === index - 1;
  if (!follows || source?.block !== op.block)
    return "must follow a blank, or the insert of the field before, in its block";
  const { users } = op.result;
  const goesOn = users.length === 1 && users[0].name === op.name && users[0].operands[0] === op.result;
  return index + 1 < module.facts.fields(op.result.type).length && !goesOn && "leaves a field unfilled";
}

function typeChecker(module: Module): (type: Type) => Complaint {
  const sound = new Set<Type>();
  const check = (type: Type): Complaint => {
    if (sound.has(type)) return undefined;
    if ((type.kind === "struct" || type.kind === "union") && !module.declarationOf(type)) {
      return `${type.text} is not declared`;
    }
    if ((type.kind === "tensor" || type.kind === "vector") && !isScalar(type.element)) {
      return `the elements of ${type.text} must be scalars`;
    }
    if (type.kind === "vector" && type.lanes > LIMITS.typeSize)
      return `${type.text} has more than ${LIMITS.typeSize} lanes`;
    if (type.kind === "function" && type.results.length > 1) return `${type.text} has more than one result`;
    for (const child of childTypes(type)) {
      const complaint = child.kind === "lvalue" ? `${type.text} cannot hold a place` : check(child);
      if (complaint) return complaint;
    }
    sound.add(type);
    return undefined;
  };
  return check;
}

function verifyDominance(
  func: Operation,
  { facts }: Module,
  report: (op: Operation, complaint: Complaint) => void,
): void {
  const flow = new ControlFlow(func);
  const visit = (block: Block, number: number, defined: Set<Value>, isNested: boolean): void => {
    const own = new Set(block.args);
    const isVisible = (value: Value): boolean => {
      if (own.has(value) || defined.has(value)) return true;
      const home = value.block ? flow.numberOf(value.block) : -1;
      return home >= 0 && home !== number && flow.dominates(home, number);
    };
    for (let op = block.first; op; op = op.next) {
      const user = op;
      if (!op.operands.every(isVisible)) report(op, "an operand is not defined on every path to here");
      const takesOuter = (value: Value, index: number): boolean =>
        !own.has(value) &&
        roleOf(user, index) === "consumes" &&
        (value.type.kind === "lvalue" || !facts.isTrivial(value.type));
      if (isNested && op.operands.some(takesOuter))
        report(op, "a body runs many times, and cannot consume from outside");
      if (isNested && op.results.some(({ type }) => facts.needsDrop(type) && op?.name !== "nadyaCore.read")) {
        report(op, "a body makes no value that needs a drop; call a function that does");
      }
      for (const inner of op.blocks) visit(inner, number, isNested ? new Set([...defined, ...own]) : own, true);
      for (const result of op.results) own.add(result);
    }
  };
  flow.blocks.forEach((block, number) => {
    visit(block, number, new Set(), false);
  });
}
