// How each type lies in registers and in memory. Nothing needs more than 8-byte alignment.
//
//   string  {data, length}         tensor  {data, rank, shape}        vec  {data, length, capacity}
//   fn      {code, environment}    union   {tag, words}, or a pointer if it contains itself

import { MARK, type Module, signatureOf } from "../../../dialect/ir/module.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import {
  BOOL,
  bitWidth,
  I8,
  I32,
  I64,
  intType,
  isHalf,
  llvmArrayType,
  llvmStructType,
  PTR,
  rankOf,
  signless,
  type Type,
  UNIT,
  vectorType,
} from "../../../dialect/ir/types.ts";

export const STRING_LAYOUT = llvmStructType([PTR, I64]);
export const TENSOR_LAYOUT = llvmStructType([PTR, I64, PTR]);
export const VEC_LAYOUT = llvmStructType([PTR, I64, I64]);
export const FUNCTION_LAYOUT = llvmStructType([PTR, PTR]);
/** Right before a closure's captures: the count of its copies, the function that drops them, and its size. */
export const ENVIRONMENT_HEADER = llvmStructType([I64, PTR, I64]);

const roundUp = (size: number, alignment: number): number => Math.ceil(size / alignment) * alignment;

export interface Measure {
  readonly size: number;
  readonly alignment: number;
  readonly offsets: readonly number[];
}

export class Layout {
  private givenToC?: ReadonlySet<Type>;
  private readonly measures = new Map<Type, Measure>();
  private readonly aggregates = new Map<Type, Type>();

  private readonly facts: TypeFacts;

  /** With `keepsForeign`, a memref or a value of another dialect stays what it is, except in memory. */
  constructor(
    private readonly module: Module,
    private readonly pointerBytes: number,
    readonly keepsForeign = false,
  ) {
    this.facts = module.facts;
  }

  /** Of a type of the llvm dialect, by C's rules. */
  measure(type: Type): Measure {
    let result = this.measures.get(type);
    if (result) return result;
    if (type.kind === "llvmStruct") {
      let [size, alignment] = [0, 1];
      const offsets = type.parts.map((field) => {
        const part = this.measure(field);
        alignment = Math.max(alignment, part.alignment);
        size = roundUp(size, part.alignment) + part.size;
        return size - part.size;
      });
      result = { size: roundUp(size, alignment), alignment, offsets };
    } else if (type.kind === "llvmArray" || type.kind === "vector") {
      const element = this.measure(type.element);
      result = { ...element, size: element.size * (type.kind === "vector" ? type.lanes : type.length) };
    } else {
      const size = type === PTR ? this.pointerBytes : Math.ceil(bitWidth(type) / 8);
      result = { size, alignment: size, offsets: [] };
    }
    this.measures.set(type, result);
    return result;
  }

  isKept({ kind }: Type): boolean {
    return this.keepsForeign && (kind === "memref" || kind === "opaque");
  }

  /** Whether it is a borrow with room for a window. */
  isWide(type: Type): boolean {
    return type.kind === "ref" && this.module.op.list(MARK.wideBorrows).includes(type);
  }

  /** Whether a wide borrow needs the address of a whole tensor: to replace that, or to give it back to C. */
  keepsAddress(borrow: Type): boolean {
    this.givenToC ??= new Set(
      this.module.functions().flatMap((func) => (func.has(MARK.extern) ? signatureOf(func).results : [])),
    );
    return borrow.kind === "ref" && (borrow.mutable || this.givenToC.has(borrow));
  }

  /** The type of an SSA value. */
  value(type: Type): Type {
    switch (type.kind) {
      case "int":
        return signless(type);
      case "float":
        return isHalf(type) && !this.keepsForeign ? intType(16) : type;
      case "complex":
        return llvmStructType([type.element, type.element]);
      case "index":
        return I64;
      case "vector":
        return vectorType(this.value(type.element), type.lanes);
      case "memref":
      case "opaque":
        return this.keepsForeign ? type : this.stored(type);
      case "string":
        return STRING_LAYOUT;
      case "tensor":
        return TENSOR_LAYOUT;
      case "ref":
        return this.isWide(type)
          ? llvmStructType([this.keepsAddress(type) ? PTR : I64, PTR, ...Array(2 * rankOf(type.target)).fill(I64)])
          : PTR;
      case "vec":
        return VEC_LAYOUT;
      case "fn":
        return FUNCTION_LAYOUT;
      case "tuple":
      case "struct":
      case "union":
        return this.aggregate(type);
      default:
        return PTR;
    }
  }

  /** The type in memory: a `bool` is a byte, and a vector an array, which needs no more alignment than its lanes. */
  stored(type: Type): Type {
    if (type === BOOL) return I8;
    if (type.kind === "opaque") return (this.module.foreignDeclarationOf(type)?.attributes.storage as Type) ?? PTR;
    // MLIR's own descriptor: what was allocated, the data, an offset, the extents and the strides.
    if (type.kind === "memref")
      return llvmStructType([PTR, PTR, I64, ...Array(type.rank > 0 ? 2 : 0).fill(llvmArrayType(I64, type.rank))]);
    return type.kind === "vector" ? llvmArrayType(this.stored(type.element), type.lanes) : this.value(type);
  }

  sizeOf(type: Type): number {
    return this.measure(this.stored(type)).size;
  }

  /** The cases of a boxed union that are on the heap. The others are their own number, in place of the pointer. */
  boxedCases(type: Type): number[] {
    return this.facts.fields(type).flatMap((payload, index) => (payload === UNIT ? [] : [index]));
  }

  /** A box holds the payload, after a tag if more than one case is on the heap. */
  payloadOffset(type: Type): number {
    return this.facts.isBoxed(type) && this.boxedCases(type).length === 1 ? 0 : 8;
  }

  /** The same for every case, so that a box can be freed without a look inside. */
  boxSize(type: Type): number {
    return roundUp(Math.max(8, this.payloadOffset(type) + this.largestPayload(type)), 8);
  }

  /** Whether a result goes through a pointer that the caller passes first. */
  isIndirect(type: Type, inC: boolean): boolean {
    if (type.kind === "memref" || type.kind === "opaque" || (inC && type.kind === "ref")) return false;
    return inC
      ? this.value(type).kind === "llvmStruct" || isHalf(type)
      : type.kind !== "vector" && this.sizeOf(type) > 16;
  }

  private largestPayload(type: Type): number {
    return this.facts.fields(type).reduce((most, payload) => Math.max(most, this.sizeOf(payload)), 0);
  }

  private aggregate(type: Type): Type {
    if (this.facts.isBoxed(type)) return PTR;
    let layout = this.aggregates.get(type);
    layout ??= llvmStructType(
      type.kind === "union"
        ? [I32, llvmArrayType(I64, Math.ceil(this.largestPayload(type) / 8))]
        : this.facts.fields(type).map((field) => this.stored(field)),
    );
    this.aggregates.set(type, layout);
    return layout;
  }
}
