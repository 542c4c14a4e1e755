// The boxes of recursive unions. From -O2, one is taken from the runtime's list of free ones, and put back, with no call.

import type { Value } from "../../../dialect/ir/graph.ts";
import { UNKNOWN_LOCATION } from "../../../dialect/ir/location.ts";
import { I64, llvmArrayType, PTR, type Type } from "../../../dialect/ir/types.ts";
import type { Emitter } from "./emitter.ts";

/** As in `runtime/memory.c`. */
const LARGEST_BOX = 256;

/** The address of the first free box of a size. */
function freeList(e: Emitter, size: number): Value | undefined {
  const { level, sanitize } = e.unit.options;
  if (level < 2 || sanitize || size > LARGEST_BOX) return undefined;
  const sym_name = "nadya_pools";
  if (!e.module.lookup(sym_name))
    e.module.add(
      "llvm.mlir.global",
      { sym_name, global_type: llvmArrayType(PTR, LARGEST_BOX / 8 + 1), thread_local_: true },
      UNKNOWN_LOCATION,
    );
  return e.offset(e.addressOf(sym_name), PTR, size / 8);
}

export function allocateBox(e: Emitter, type: Type): Value {
  const size = e.layout.boxSize(type);
  const ask = (): Value => e.runtime("nadya_box_allocate", [e.site(), e.number(size)], PTR);
  const list = freeList(e, size);
  if (!list) return ask();
  const first = e.loadRaw(list, PTR);
  const isEmpty = e.compare("eq", e.cast("llvm.ptrtoint", first, I64), e.number(0));
  e.when(
    e.compare("ne", isEmpty, e.number(1, isEmpty.type)),
    () => void e.create("llvm.store", [e.loadRaw(first, PTR), list]),
  );
  return e.when(isEmpty, ask, first);
}

export function freeBox(e: Emitter, box: Value, type: Type): void {
  const size = e.layout.boxSize(type);
  const list = freeList(e, size);
  if (!list) e.runtime("nadya_box_free", [box, e.number(size)]);
  else {
    e.create("llvm.store", [e.loadRaw(list, PTR), box]);
    e.create("llvm.store", [box, list]);
  }
}
