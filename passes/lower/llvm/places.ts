// Places, structs and unions in the llvm dialect. A place is an address, so `borrow` needs no instruction.

import type { AttributeInputs } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { contentType, I8, I32, I64, PTR, type Type, UNIT } from "../../../dialect/ir/types.ts";
import { allocateBox, freeBox } from "./boxes.ts";
import type { Emitter, Rule, Rules } from "./emitter.ts";
import { borrowOf, targetOf } from "./windows.ts";

const typeIn = (op: Operation, index = 0): Type => contentType(op.operands[index].type);

/** The alias scopes of the access that `op` names or makes. */
export function scopesOf(e: Emitter, op: Operation | undefined): AttributeInputs {
  const [loop, group, count] = op?.dense("alias_group") ?? [];
  if (!count) return {};
  const scopes = Array.from({ length: count }, (_, index) => e.unit.aliasScope(loop, index));
  return { alias_scopes: [scopes[group]], noalias_scopes: scopes.toSpliced(group, 1) };
}

const load: Rule = (e, op, [source]) => e.load(source, op.result.type, scopesOf(e, op.operands[0].op));

const isBoxed = (e: Emitter, type: Type): boolean => e.unit.source.facts.isBoxed(type);

/** Whether a boxed union's pointer is a real one, and not the number of a case with no payload. */
export function isOnHeap(e: Emitter, box: Value, type: Type): Value {
  return e.compare("uge", e.cast("llvm.ptrtoint", box, I64), e.number(e.unit.source.facts.fields(type).length));
}

export const PLACE_RULES = {
  "nadyaCore.push": (e, op, [value]) => {
    const slot = e.slot(e.layout.stored(typeIn(op)), { "ndc.name": op.attributes.name });
    e.store(value, slot, typeIn(op));
    return slot;
  },
  "nadyaCore.copy": load,
  "nadyaCore.move": load,
  "nadyaCore.read": load,
  "nadyaCore.borrow": (e, op, [place]) => borrowOf(e, place, op.result.type),
  "nadyaCore.access": (e, op, [holder]) => {
    const type = typeIn(op);
    const tag = e.layout.isWide(type) ? {} : e.unit.typeTag("borrow");
    return targetOf(
      e,
      op.operands[0].type.kind === "lvalue" ? e.loadRaw(holder, e.layout.value(type), tag) : holder,
      type,
    );
  },
  "nadyaCore.assign": (e, op, [place, value]) => e.store(value, place, typeIn(op), scopesOf(e, op.operands[0].op)),
  "nadyaCore.swap": (e, op, places) => {
    const [a, b] = places.map((place) => e.load(place, typeIn(op)));
    e.store(b, places[0], typeIn(op));
    e.store(a, places[1], typeIn(op));
  },
  "nadyaCore.replace": (e, op, [place, value]) => {
    const old = e.load(place, typeIn(op));
    e.store(value, place, typeIn(op));
    return old;
  },
  "nadyaCore.field": (e, op, [whole]) => e.member(whole, e.layout.stored(typeIn(op)), op.integer("index")),
  "nadyaCore.blank": (e, op) =>
    e.fromStored(
      e.undefined(e.layout.isKept(op.result.type) ? e.layout.stored(op.result.type) : e.layout.value(op.result.type)),
      op.result.type,
    ),
  "nadyaCore.insert": (e, op, [whole, part]) => e.withPart(whole, op.integer("index"), e.toStored(part, typeIn(op, 1))),

  "nadyaCore.payload": (e, op, [whole]) => {
    const type = typeIn(op);
    if (contentType(op.result.type) === UNIT) return whole;
    return e.offset(isBoxed(e, type) ? e.loadRaw(whole, PTR) : whole, I8, e.layout.payloadOffset(type));
  },
  "nadyaCore.which": (e, op, [whole]) => {
    const type = typeIn(op);
    if (!isBoxed(e, type)) return e.loadRaw(whole, I32);
    const box = e.loadRaw(whole, PTR);
    const [first, second] = e.layout.boxedCases(type);
    const own = e.cast("llvm.trunc", e.cast("llvm.ptrtoint", box, I64), I32);
    if (second !== undefined) return e.when(isOnHeap(e, box, type), () => e.loadRaw(box, I32), own);
    const isPair = e.unit.source.facts.fields(type).length === 2;
    return e.value("llvm.select", [
      isOnHeap(e, box, type),
      e.number(first, I32),
      isPair ? e.number(1 - first, I32) : own,
    ]);
  },
  "nadyaCore.wrap": (e, op, [payload]) => {
    const [{ type }, index] = [op.result, op.integer("index")];
    const boxed = isBoxed(e, type);
    if (boxed && typeIn(op) === UNIT) return e.cast("llvm.inttoptr", e.number(index), PTR);
    const address = boxed ? allocateBox(e, type) : e.slot(e.layout.stored(type));
    const offset = e.layout.payloadOffset(type);
    if (offset > 0) e.create("llvm.store", [e.number(index, I32), address]);
    e.store(payload, e.offset(address, I8, offset), typeIn(op));
    return boxed ? address : e.load(address, type);
  },
  "nadyaCore.unwrap": (e, op, [whole]) => {
    const [type, payloadType] = [typeIn(op), op.result.type];
    if (payloadType === UNIT) return e.undefined(e.layout.value(UNIT));
    const payload = e.load(
      e.offset(isBoxed(e, type) ? whole : e.spill(whole, type), I8, e.layout.payloadOffset(type)),
      payloadType,
    );
    if (isBoxed(e, type)) freeBox(e, whole, type);
    return payload;
  },
} satisfies Rules;
