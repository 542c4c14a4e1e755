// Checks that a module is well formed: each op against its declaration, then types, symbols and dominance.
// Whether values are consumed exactly once is a separate question, for `passes/ownership/verify-ownership.ts`.

import { type Bindings, describe, matches } from "../ops/constraints.ts";
import {
  type AttributeDefinition,
  expectTypes,
  MIXED_GROUPS,
  operandDefinition,
  roleOf,
  typeRuns,
  typesOf,
} from "../ops/definition.ts";
import { inferResults, isOurs } from "../ops/table.ts";
import { type Attribute, attributeOf, isList, isTypeAttribute } from "./attributes.ts";
import { Dominance } from "./cfg.ts";
import type { Diagnostics } from "./diagnostics.ts";
import { exitsOf } from "./flow.ts";
import { ancestorIn, isDefinedIn, isWithin, type Operation, opsWithin, type Value } from "./graph.ts";
import { LIMITS } from "./limits.ts";
import { ENTRY_POINT, MARK, type Module } from "./module.ts";
import type { TypeFacts } from "./type-facts.ts";
import { childTypes, functionType, I32, isElement, isScalar, structType, type Type } from "./types.ts";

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
    if (diagnostics.errorCount === sound) for (const op of opsWithin(item)) report(op, verifyFlow(op));
    if (diagnostics.errorCount === sound) verifyDominance(item, module, report);
  }
  return isSound();
}

function verifyName(item: Operation, seen: Set<string>): Complaint {
  if (item.is.unknown && !item.has("sym_name")) return undefined;
  const type = item.name === "nadyaCore.foreign" ? (item.attributes.type as Type).text : item.string("name");
  const name = isOurs(item.name) && !item.has("sym_name") ? `type ${type}` : `@${item.string("sym_name")}`;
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
    verifyPosition(op, module) ||
    verifyAttributes(op, module) ||
    verifySignature(op, module) ||
    op.definition.verify?.(op, module)
  );
}

function verifyPosition(op: Operation, { facts }: Module): Complaint {
  const { is, successors = 0, regions = 0 } = op.definition;
  const atTop = op.parent?.name === "builtin.module";
  if (op.name === "builtin.module") return "cannot stand inside another";
  if (atTop !== is.topLevel && !is.unknown)
    return atTop ? "cannot stand directly in a module" : "cannot stand inside a function";
  if (!atTop && is.terminator !== (op.next === undefined))
    return is.terminator ? "must be the last op of its block" : "cannot end a block; it is no terminator";
  if (op.successors.length !== successors && successors !== "any") return `needs ${successors} successor(s)`;
  if (op.successors.length > 0 && (!is.terminator || !op.parent?.is.branching)) return "cannot branch here";
  if (op.successors.some((block) => block === op.block?.region?.blocks[0])) return "cannot branch to an entry block";
  if (op.regions.length !== regions && regions !== "any")
    return regions > 0 ? `needs ${regions} region(s)` : "takes no region";
  if (!is.branching && op.regions.some(({ blocks }) => blocks.length > 1))
    return "a region of it has one block; put more in an scf.execute_region";
  if (is.unknown && op.dense(MARK.reads).some((index) => !op.operands[index]))
    return `\`${MARK.reads}\` names an operand that it does not have`;
  const isLeftOver = (value: Value, index: number): boolean =>
    roleOf(op, index) === "reads" &&
    value.type.kind !== "lvalue" &&
    facts.needsDrop(value.type) &&
    value.block.region === op.block?.region;
  if (is.unknown && is.terminator && op.successors.length === 0 && op.operands.some(isLeftOver))
    return "only reads an owned value, and no drop can follow a terminator; pass it a borrow, or let it consume";
  if (op.has("roundingmode")) return "a rounding mode is not supported";
  const isTakenAndUsed = (value: Value, index: number): boolean =>
    roleOf(op, index) === "consumes" &&
    !facts.isTrivial(value.type) &&
    value.users.some((user) => user !== op && isWithin(user, op));
  if (is.unknown && op.operands.some(isTakenAndUsed)) return "consumes a value that its own regions use";
  if (op.blocks.some((block) => !block.first)) return "has an empty block";
  return op.blocks.some((block) => block.args.some(({ type }) => type.kind === "lvalue")) && "a place is no argument";
}

/** What goes into a region, or comes out of one, has the types that are expected there. */
function verifyFlow(op: Operation): Complaint {
  const owner = op.is.terminator ? op.parent : op;
  if (op.successors.length > 0 || !owner?.definition.flow?.passesValues) return undefined;
  const given = op.operands.slice(op.definition.operands.filter(({ variadic }) => !variadic).length);
  return exitsOf(op)
    .map(({ inputs }) => expectTypes("the values that it passes on", typesOf(given), typesOf(inputs)))
    .find((complaint) => complaint);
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
  if (definition.operands[0]?.mixed && typeRuns(operands).length > MIXED_GROUPS)
    return `takes at most ${MIXED_GROUPS} runs of operands of one type`;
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
  if (results.length !== inferred.length && !definition.is.anyResults) {
    return `has ${inferred.length} result(s), not ${results.length}`;
  }
  if (!definition.result || results.length === 0) return undefined;
  if (definition.result.is === "any" && results.some(({ type }) => type.kind === "lvalue"))
    return "the result cannot be a place";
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
    if (type.kind === "tensor" ? !isElement(type.element) : type.kind === "vector" && !isScalar(type.element)) {
      return `the elements of ${type.text} must be scalars`;
    }
    if (type.kind === "vector" && type.lanes > LIMITS.typeSize)
      return `${type.text} has more than ${LIMITS.typeSize} lanes`;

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
  item: Operation,
  { facts }: Module,
  report: (op: Operation, complaint: Complaint) => void,
): void {
  const dominance = new Dominance();
  const defined = new Set<Value>();
  const visit = (owner: Operation, body: Operation | undefined): void => {
    for (const block of owner.blocks) {
      for (const arg of block.args) defined.add(arg);
      // A value of this block, or of one around it, must come earlier; one of any other block must dominate.
      const isVisible = (value: Value): boolean =>
        value.block !== undefined &&
        isWithin(value.block.region?.op, item) &&
        dominance.dominates(value.block, block) &&
        (defined.has(value) || (value.block !== block && !ancestorIn(value.block, owner)));
      for (let op = block.first; op; op = op.next) {
        const user = op;
        if (!op.operands.every(isVisible)) report(op, "an operand is not defined on every path to here");
        else if (body) report(op, verifyInBody(user, body, facts));
        if (op.regions.length > 0) visit(op, op.is.perElement ? op : body);
        for (const result of op.results) defined.add(result);
      }
    }
  };
  if (item.operands.length > 0) report(item, "an op at the top of a module takes no operands");
  visit(item, undefined);
}

/** The body that computes an element is copied and moved about by fusion, so it owns nothing. */
function verifyInBody(op: Operation, body: Operation, facts: TypeFacts): Complaint {
  const takesOuter = (value: Value, index: number): boolean =>
    !isDefinedIn(value, body) &&
    roleOf(op, index) === "consumes" &&
    (value.type.kind === "lvalue" || !facts.isTrivial(value.type));
  if (op.operands.some(takesOuter)) return "a body runs many times, and cannot consume from outside";
  return (
    op.results.some(({ type }) => facts.needsDrop(type)) &&
    op.name !== "nadyaCore.read" &&
    "a body makes no value that needs a drop; call a function that does"
  );
}

/** Reports what can be checked and printed, but neither run nor built. */
export function refuseUnknownOps(module: Module, diagnostics: Diagnostics): void {
  const stray = opsWithin(module.op).find(
    (op) =>
      op.is.unknown ||
      op.name === "builtin.unrealized_conversion_cast" ||
      (op.parent !== module.op &&
        op.name !== "llvm.unreachable" &&
        op.name.startsWith("llvm.") !== ancestorIn(module.body, op)?.name.startsWith("llvm.")),
  );
  if (stray)
    diagnostics.error("invalid-ir", stray.loc, `${stray.name}: ndc cannot run or build this op here`, {
      help: "`nadya-opt --lower-to-upstream` lowers all of ours, and leaves the rest to your own pipeline",
    });
}
