// Signatures, calls and function values in the llvm dialect.

import { type AttributeInputs, dictionaryAttr, integerAttr, opaqueAttr } from "../../../dialect/ir/attributes.ts";
import type { Operation, Value } from "../../../dialect/ir/graph.ts";
import { UNKNOWN_LOCATION } from "../../../dialect/ir/location.ts";
import { MARK, signatureOf, symbolName } from "../../../dialect/ir/module.ts";
import {
  BOOL,
  expectType,
  type FunctionType,
  functionType,
  isUnsigned,
  llvmFunctionType,
  llvmStructType,
  PTR,
  type Type,
} from "../../../dialect/ir/types.ts";
import { adapterName, adapterSource, isByValue, needsAdapter } from "./c-adapters.ts";
import type { Emitter, Rules } from "./emitter.ts";
import { ENVIRONMENT_HEADER, FUNCTION_LAYOUT, type Layout } from "./layout.ts";
import { INTERNAL, type LlvmModule } from "./llvm-module.ts";
import { borrowOf, targetOf } from "./windows.ts";

/** A prefix that C cannot spell keeps a program's `malloc` or `printf` apart from C's. */
export const linkName = (func: Operation): string =>
  needsAdapter(func)
    ? adapterName(func)
    : func.string(MARK.extern) || (func.has(KEEPS_NAME) ? symbolName(func) : `ndy.${symbolName(func)}`);

/** On a function that the passes of another project may refer to. */
export const KEEPS_NAME = "ndc.keeps_name";

/** The C library's function, in a module that exports another under its name. */
export const systemAlias = (name: string): string => `nadya_system_${name}`;

export interface Convention {
  readonly signature: FunctionType;
  /** The result's type, if it goes through a leading pointer. */
  readonly indirect?: Type;
  /** It has types of other dialects, so it stays a `func.func`. Any other gives several results as one struct. */
  readonly staysFunc: boolean;
}

export function conventionOf(layout: Layout, { params, results }: FunctionType, inC: boolean): Convention {
  const indirect = results.length === 1 ? results.find((type) => layout.isIndirect(type, inC)) : undefined;
  const passed = (type: Type): Type => (inC && type.kind === "ref" ? PTR : layout.value(type));
  const values = results.map(passed);
  const staysFunc = [...params, ...results].some((type) => layout.isKept(type));
  const lowered = params.map((type) => (inC && isByValue(type) ? PTR : passed(type)));
  return {
    indirect,
    signature: indirect
      ? functionType([PTR, ...lowered], [])
      : functionType(lowered, values.length > 1 && !staysFunc ? [llvmStructType(values)] : values),
    staysFunc,
  };
}

/** What the borrow checker has proved of a parameter, or what C expects of it. */
function parameterAttributes(func: Operation, type: Type, index: number): AttributeInputs {
  // RISC-V extends even an unsigned 32 bits by their sign, and the other targets do not mind.
  if (func.has(MARK.extern) && type.kind === "int" && type.bits < 64)
    return { [(isUnsigned(type) && type.bits < 32) || type === BOOL ? "llvm.zeroext" : "llvm.signext"]: true };
  // Next to a closure's captures lies the count of its copies, which changes. C makes no promises at all.
  // A piece of a function may be given a place, and a part of it too.
  if (type.kind !== "ref" || func.has(MARK.apart) || (index === 0 && func.has(MARK.lambda)) || func.blocks.length === 0)
    return {};
  return { "llvm.noalias": true, "llvm.readonly": !type.mutable };
}

export function declareFunction(unit: LlvmModule, func: Operation): Operation {
  const { layout, module, options } = unit;
  const inC = func.has(MARK.extern);
  const { signature, indirect, staysFunc } = conventionOf(layout, signatureOf(func), inC);
  if (staysFunc)
    return module.add(
      "func.func",
      { sym_name: linkName(func), function_type: signature, sym_visibility: func.attributes.sym_visibility },
      func.loc,
    );
  const parameters = signatureOf(func).params.map((type, index) =>
    layout.isWide(type) ||
    (options.survivesPanics && type.kind === "ref" && type.mutable && type.target.kind !== "tensor")
      ? {}
      : parameterAttributes(func, type, index),
  );
  // No `sret`: Arm passes that in a register of its own, and a call through a pointer cannot say so in this dialect.
  if (indirect)
    parameters.unshift(
      inC
        ? {}
        : {
            "llvm.noalias": true,
            "llvm.nocapture": true,
            "llvm.dereferenceable": integerAttr(layout.sizeOf(indirect)),
          },
    );
  const passthrough = [
    "nounwind",
    ["probe-stack", "inline-asm"],
    // A loop that copies a row stays vector code; the C library's `rep movsb` is ten times slower on some processors.
    "no-builtin-memcpy",
    ...(options.sanitize ? ["sanitize_address"] : []),
    ...(options.sanitize || options.debug ? [["frame-pointer", "all"]] : []),
    ...(func.has(MARK.apart) ? ["noinline"] : []),
    ...(options.vectorBits > 256 ? [["prefer-vector-width", String(options.vectorBits)]] : []),
  ];
  const result = inC && signatureOf(func).results.find((type) => type.kind === "int" && type.bits < 64);
  return module.add(
    "llvm.func",
    {
      sym_name: linkName(func),
      function_type: llvmFunctionType(signature),
      arg_attrs: parameters.some((entries) => Object.keys(entries).length > 0) && parameters.map(dictionaryAttr),
      res_attrs: result ? [dictionaryAttr(parameterAttributes(func, result, 0))] : undefined,
      linkage:
        !inC &&
        func.blocks.length > 0 &&
        !(layout.keepsForeign && func.string("sym_visibility") !== "private") &&
        INTERNAL,
      passthrough: func.blocks.length > 0 && passthrough,
      [MARK.adapter]: needsAdapter(func) && adapterSource(unit, func),
    },
    func.loc,
  );
}

const functionNamed = (e: Emitter, op: Operation, attribute: string): Operation =>
  e.unit.source.lookup(op.string(attribute)) as Operation;
const addressOfFunction = (e: Emitter, op: Operation, attribute: string): Value =>
  e.addressOf(linkName(functionNamed(e, op, attribute)));

function call(
  e: Emitter,
  { signature, indirect }: Convention,
  args: readonly Value[],
  make: (args: readonly Value[], result?: Type) => Value,
  count: number,
): Value | Value[] {
  const result = indirect ? undefined : make(args, signature.results[0]);
  if (!indirect)
    return count > 1 ? Array.from({ length: count }, (_, index) => e.part(result as Value, index)) : (result as Value);
  const slot = e.slot(e.layout.stored(indirect));
  make([slot, ...args]);
  return e.load(slot, indirect);
}

const functionValue = (e: Emitter, code: Value, environment: Value): Value =>
  e.struct(FUNCTION_LAYOUT, [code, environment]);

export const CALL_RULES = {
  "func.call": (e, op, args) => {
    const callee = functionNamed(e, op, "callee");
    if (op.has(MARK.newStack))
      return void e.runtime("nadya_on_new_stack", [e.site(), addressOfFunction(e, op, "callee"), args[0]]);
    const convention = conventionOf(e.layout, signatureOf(callee), callee.has(MARK.extern));
    const tail = { TailCallKind: op.has(MARK.tail) && !convention.indirect && opaqueAttr("#llvm.tailcallkind<tail>") };
    const passed = op.operands.map(({ type }, index) =>
      !callee.has(MARK.extern)
        ? args[index]
        : isByValue(type)
          ? e.spill(args[index], type)
          : targetOf(e, args[index], type),
    );
    const received = (value: Value): Value =>
      callee.has(MARK.extern) && value ? borrowOf(e, value, op.result.type) : value;
    if (convention.staysFunc && !convention.indirect) return e.call(linkName(callee), passed).results;
    if (convention.staysFunc) return call(e, convention, passed, (all) => e.call(linkName(callee), all).result, 1);
    return call(
      e,
      convention,
      passed,
      (all, result) => received(e.callC(linkName(callee), all, result, {}, tail)),
      op.results.length,
    );
  },
  "func.call_indirect": (e, op, [code, ...args]) =>
    call(
      e,
      conventionOf(e.layout, expectType(op.operands[0].type, "function"), false),
      args,
      (all, result) => e.create("llvm.call", [code, ...all], undefined, result).result,
      op.results.length,
    ),
  "nadyaCore.code": (e, _, [callee]) => e.loadRaw(callee, PTR),
  "nadyaCore.captures": (e, _, [callee]) => e.loadRaw(e.member(callee, FUNCTION_LAYOUT, 1), PTR),
  "nadyaCore.function": (e, op) => {
    const cell = "nadya_no_captures";
    if (!e.module.lookup(cell))
      e.module.add(
        "llvm.mlir.global",
        { sym_name: cell, global_type: ENVIRONMENT_HEADER, constant: true },
        UNKNOWN_LOCATION,
      );
    return functionValue(e, addressOfFunction(e, op, "callee"), e.offset(e.addressOf(cell), ENVIRONMENT_HEADER, 1));
  },
  "nadyaCore.bind": (e, op, [captures]) => {
    const whole = llvmStructType([ENVIRONMENT_HEADER, captures.type]);
    const size = e.number(op.has("stack") ? 0 : e.layout.measure(whole).size);
    const address = op.has("stack") ? e.slot(whole) : e.runtime("nadya_box_allocate", [e.site(), size], PTR);
    const header = e.struct(ENVIRONMENT_HEADER, [
      e.number(1),
      op.has("drop") ? addressOfFunction(e, op, "drop") : e.zero(PTR),
      size,
    ]);
    e.create("llvm.store", [e.struct(whole, [header, captures]), address]);
    return functionValue(e, addressOfFunction(e, op, "code"), e.member(address, whole, 1));
  },
  "nadyaCore.share": (e, op, [captures]) => {
    e.runtime("nadya_closure_retain", [captures]);
    return functionValue(e, addressOfFunction(e, op, "code"), captures);
  },
  "nadyaCore.parallel": (e, op, [context, pieces]) =>
    void e.runtime("nadya_parallel", [
      addressOfFunction(e, op, "callee"),
      context,
      pieces,
      e.number(Number(op.has("even"))),
    ]),
} satisfies Rules;
