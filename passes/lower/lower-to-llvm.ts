// lower-to-llvm: rewrites the module in the llvm dialect, op by op. The rules are in `llvm/`.
//
//   %x = nadyaCore.push %0        =>   %x = llvm.alloca …;  llvm.store %0, %x
//   %1 = nadyaCore.move %x             %1 = llvm.load %x
//   %2 = nadyaCore.borrow %x           (nothing: %2 is %x)
//
// It needs every other lowering to have run. A module with an entry point gets C's `main`.

import { type Attribute, opaqueAttr } from "../../dialect/ir/attributes.ts";
import { lowerToBranches } from "../../dialect/ir/branches.ts";
import { reversePostorder } from "../../dialect/ir/cfg.ts";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { Block, Operation, type Region, type Value } from "../../dialect/ir/graph.ts";
import { ENTRY_POINT, MARK, Module, signatureOf } from "../../dialect/ir/module.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";
import { wrapBlocks } from "../../dialect/ir/structure.ts";
import {
  functionType,
  I32,
  INDEX,
  isElement,
  laneType,
  llvmStructType,
  PTR,
  STRING,
  type Type,
} from "../../dialect/ir/types.ts";
import { refuseUnknownOps } from "../../dialect/ir/verifier.ts";
import type { COMPOSITE_OPS } from "../../dialect/ops/composite.ts";
import type { CONTROL_OPS } from "../../dialect/ops/control.ts";
import { typesOf } from "../../dialect/ops/definition.ts";
import type { LLVM_OPS } from "../../dialect/ops/llvm.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import type { Pass, PassContext } from "../pass.ts";
import { ARITHMETIC_RULES } from "./llvm/arithmetic.ts";
import { isByValue } from "./llvm/c-adapters.ts";
import { CALL_RULES, conventionOf, declareFunction, KEEPS_NAME, linkName } from "./llvm/calls.ts";
import { CONTAINER_RULES } from "./llvm/containers.ts";
import { DebugInfo } from "./llvm/debug-info.ts";
import { Emitter, type Rule, type Rules } from "./llvm/emitter.ts";
import { GLOBAL_RULES } from "./llvm/globals.ts";
import { expandHalves } from "./llvm/halves.ts";
import { LlvmModule } from "./llvm/llvm-module.ts";
import { MEMREF_RULES } from "./llvm/memrefs.ts";
import { PLACE_RULES } from "./llvm/places.ts";
import { splitMerges } from "./llvm/split-merges.ts";
import { borrowOf, targetOf, WINDOW_RULES } from "./llvm/windows.ts";

/** The ops that need no rule: they are gone by now, are no code, or keep their form. */
type WithoutRule =
  | keyof typeof COMPOSITE_OPS
  | keyof typeof CONTROL_OPS
  | keyof typeof LLVM_OPS
  | "builtin.module"
  | "builtin.unrealized_conversion_cast"
  | "func.func"
  | "func.return"
  | `tensor.${string}`
  | `nadyaCore.${"type" | "foreign" | "global" | "drop" | "scope_end" | "format" | "closure" | "reenter" | "reduce" | "store_slice" | "extract_flat"}`;

const RULES: Record<Exclude<OpName, WithoutRule>, Rule> = {
  ...ARITHMETIC_RULES,
  ...PLACE_RULES,
  ...CONTAINER_RULES,
  ...GLOBAL_RULES,
  ...WINDOW_RULES,
  ...CALL_RULES,
  ...MEMREF_RULES,
};

const AS_IT_IS = opaqueAttr("#llvm.loop_annotation<vectorize = <disable = true>, unroll = <disable = true>>");
const HINTS: Readonly<Record<string, Attribute>> = {
  final: AS_IT_IS,
  rare: AS_IT_IS,
  vectorize: opaqueAttr("#llvm.loop_annotation<vectorize = <disable = false>, unroll = <disable = true>>"),
};

export const lowerToLlvm: Pass = {
  name: "lower-to-llvm",
  summary: "Rewrites everything in the llvm dialect.",
  run: (context) => {
    refuseUnknownOps(context.module, context.diagnostics);
    if (context.diagnostics.errorCount > 0) return;
    for (const func of context.module.functions()) lowerToBranches(context.module, func);
    lowerModule(context, false);
  },
};

export const lowerToUpstream: Pass = {
  name: "lower-to-upstream",
  summary: "Lowers every op of ours, and keeps scf, cf, memref and the ops and types of other dialects.",
  run: (context) => {
    for (const item of context.module.body.ops())
      if (item.name === "func.func" && !item.has(MARK.library)) item.attributes[KEEPS_NAME] = true;
    lowerModule(context, true);
  },
};

function lowerModule({ module, options, diagnostics }: PassContext, keepsForeign: boolean): void {
  const unit = new LlvmModule(module, new Module(), options, keepsForeign);
  for (const item of module.body.ops()) if (item.is.unknown) unit.module.body.insert(new Cloner().op(item));
  // One C function may be declared many times, and defined once.
  const declared = module.body.ops().filter((op) => op.name === "func.func" && op.blocks.length === 0);
  const defined = module.functions();
  for (const func of defined) expandHalves(module, func, options.convertsHalves);
  for (const func of [...defined, ...declared]) {
    const isTaken =
      unit.module.lookup(linkName(func)) !== undefined ||
      (linkName(func) === "main" && module.lookup(ENTRY_POINT) !== undefined);
    if (!isTaken) declareFunction(unit, func);
    else if (func.blocks.length > 0 || linkName(func) === "main")
      diagnostics.error(
        "duplicate-name",
        func.loc,
        `C already has a function called \`${linkName(func)}\` in this program`,
      );
  }
  if (diagnostics.errorCount > 0) return;
  for (const func of defined) lowerFunction(unit, func);
  const entry = module.lookup(ENTRY_POINT);
  if (entry) buildMain(unit, entry);
  unit.finish();
  module.replaceContents(unit.module);
  // mlir-translate writes down an alignment for each access, and would take pointers to have 64 bits.
  if (options.pointerBytes === 4) module.op.attributes["llvm.data_layout"] = "e-p:32:32-i64:64";
}

function lowerFunction(unit: LlvmModule, func: Operation): void {
  const lowered = unit.module.lookup(linkName(func)) as Operation;
  const e = new Emitter(unit, lowered);
  const debug = unit.options.debug ? new DebugInfo(unit, func, lowered) : undefined;
  const { layout } = unit;
  const { indirect, staysFunc } = conventionOf(unit.layout, signatureOf(func), func.has(MARK.extern));
  const { args } = lowered.blocks[0];
  const received = signatureOf(func).params.map((type, index) => {
    const arg = args[index + (indirect ? 1 : 0)];
    return !func.has(MARK.extern) ? arg : isByValue(type) ? e.load(arg, type) : borrowOf(e, arg, type);
  });
  const mapping = new Cloner().bind(func.blocks[0].args, received);
  /** The type of a value where an op that keeps its form takes or gives it. */
  // MLIR 19 leaves the indices of blocks in an `llvm.func` unconverted, so they stay only for an op that may need them.
  const keptType = (type: Type, op?: Operation): Type => {
    const keepsIndex = op && [op, op.is.terminator ? op.parent : undefined].some((own) => own && needsIndices(own));
    return layout.keepsForeign && isElement(laneType(type)) && (type !== INDEX || keepsIndex)
      ? type
      : layout.value(type);
  };
  const arrive = (originals: readonly Value[], values: readonly Value[]): void =>
    void mapping.bind(
      originals,
      values.map((value, index) => e.bridge(value, layout.value(originals[index].type))),
    );

  const leave = (own: readonly Value[]): void => {
    const results = func.has(MARK.extern)
      ? own.map((value, at) => targetOf(e, value, signatureOf(func).results[at]))
      : own;
    if (indirect) e.store(results[0], args[0], indirect);
    const packed = results.length > 1 && !staysFunc ? [e.struct(llvmStructType(typesOf(results)), results)] : results;
    e.create(staysFunc ? "func.return" : "llvm.return", indirect ? [] : packed);
  };

  const keep = (op: Operation, operands: readonly Value[]): void => {
    const inputs = operands.map((operand, index) => e.bridge(operand, keptType(op.operands[index].type, op)));
    const twin = layout.keepsForeign
      ? e.insert(
          new Operation(
            op.name,
            op.definition,
            inputs,
            op.results.map(({ type }) => keptType(type, op)),
            { ...op.attributes },
            op.loc,
          ),
        )
      : e.create(op.name.replace("cf.", "llvm.") as OpName, inputs, { loop_annotation: HINTS[op.string(MARK.hint)] });
    twin.successors = op.successors.map((block) => mapping.blocks.get(block) as Block);
    for (const region of op.regions) {
      const own = twin.addRegion();
      if (region.blocks.length === 0) continue;
      const entry = own.append(new Block(region.blocks[0].args.map(({ type }) => keptType(type, op))));
      e.within(entry, () => {
        arrive(region.blocks[0].args, entry.args);
        lowerBlocks(region);
      });
      wrapBlocks(unit.module, own);
    }
    arrive(op.results, twin.results);
  };

  const lowerOp = (op: Operation): void => {
    e.loc = debug?.locateCode(op) ?? op.loc;
    const operands = op.operands.map((operand) => mapping.value(operand));
    const isForeign =
      op.is.unknown ||
      op.name === "builtin.unrealized_conversion_cast" ||
      op.name.startsWith("scf.") ||
      op.name.startsWith("memref.") ||
      (op.name === "arith.select" && layout.isKept(op.result.type));
    if (op.is.returns) leave(operands);
    else if (op.is.terminator || (isForeign && layout.keepsForeign)) keep(op, operands);
    else applyRule(op, operands);
  };

  const applyRule = (op: Operation, operands: readonly Value[]): void => {
    const needsText =
      (op.name === "nadyaCore.print" || op.name === "nadyaCore.compare") && op.operands[0].type !== STRING;
    const rule = needsText ? undefined : (RULES as Rules)[op.name];
    if (!rule)
      throw new FatalError("invalid-ir", op.loc, `${op.name} is still there: no earlier lowering has taken it`);
    const results = [rule(e, op, operands) ?? []].flat();
    mapping.bind(op.results, results);
    if (op.name === "nadyaCore.push") debug?.declare(e, op, results[0]);
  };

  const lowerBlocks = (region: Region): void => {
    const blocks = reversePostorder(region.blocks[0]);
    for (const block of blocks.slice(1))
      mapping.blocks.set(block, new Block(block.args.map(({ type }) => keptType(type))));
    blocks.forEach((block, number) => {
      if (number > 0) {
        e.enter(mapping.blocks.get(block) as Block);
        arrive(block.args, e.block.args);
      }
      if (region.op === func) debug?.enter(number);
      for (let op = block.first; op; op = op.next) lowerOp(op);
    });
  };
  lowerBlocks(func.region as Region);
  if (unit.options.level > 0 && !layout.keepsForeign) splitMerges(e);
}

function buildMain(unit: LlvmModule, entry: Operation): void {
  const e = new Emitter(unit, unit.declare("main", functionType([I32, PTR], [I32])));
  e.runtime("nadya_start", e.func.blocks[0].args);
  e.create("llvm.return", [e.runtime("nadya_finish", [e.callC(linkName(entry), [], I32)], I32)]);
}

const needsIndices = (op: Operation): boolean =>
  !/^(cf\.|scf\.(for|if|while|execute_region|yield|condition)$)/.test(op.name);
