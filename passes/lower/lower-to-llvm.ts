// lower-to-llvm: rewrites the module in the llvm dialect, op by op. The rules are in `llvm/`.
//
//   %x = nadyaCore.push %0        =>   %x = llvm.alloca …;  llvm.store %0, %x
//   %1 = nadyaCore.move %x             %1 = llvm.load %x
//   %2 = nadyaCore.borrow %x           (nothing: %2 is %x)
//
// It needs every other lowering to have run. A module with an entry point gets C's `main`.

import { opaqueAttr } from "../../dialect/attributes.ts";
import { reversePostorder } from "../../dialect/cfg.ts";
import { FatalError } from "../../dialect/diagnostics.ts";
import { Block, type Operation, type Value } from "../../dialect/ir.ts";
import { ENTRY_POINT, MARK, Module, signatureOf } from "../../dialect/module.ts";
import type { OpName } from "../../dialect/ops/table.ts";
import { Cloner } from "../../dialect/rewrite.ts";
import { functionType, I32, PTR, STRING } from "../../dialect/types.ts";
import type { Pass } from "../pass.ts";
import { ARITHMETIC_RULES } from "./llvm/arithmetic.ts";
import { isByValue } from "./llvm/c-adapters.ts";
import { CALL_RULES, conventionOf, declareFunction, linkName } from "./llvm/calls.ts";
import { CONTAINER_RULES } from "./llvm/containers.ts";
import { DebugInfo } from "./llvm/debug-info.ts";
import { Emitter, type Rules } from "./llvm/emitter.ts";
import { PLACE_RULES } from "./llvm/places.ts";
import { Unit } from "./llvm/unit.ts";

const RULES: Rules = { ...ARITHMETIC_RULES, ...PLACE_RULES, ...CONTAINER_RULES, ...CALL_RULES };
const VECTORISE = opaqueAttr("#llvm.loop_annotation<vectorize = <disable = false>, unroll = <disable = true>>");

export const lowerToLlvm: Pass = {
  name: "lower-to-llvm",
  summary: "Rewrites everything in the llvm dialect.",
  run: ({ module, options, diagnostics }) => {
    const unit = new Unit(module, new Module(), options);
    // One C function may be declared many times, and defined once.
    const declared = module.body.ops().filter((op) => op.name === "func.func" && op.blocks.length === 0);
    const defined = module.functions();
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
  },
};

function lowerFunction(unit: Unit, func: Operation): void {
  const lowered = unit.module.lookup(linkName(func)) as Operation;
  const e = new Emitter(unit, lowered);
  const debug = unit.options.debug ? new DebugInfo(unit, func, lowered) : undefined;
  const { indirect } = conventionOf(unit.layout, signatureOf(func), func.has(MARK.extern));
  const { args } = lowered.blocks[0];
  const received = signatureOf(func).params.map((type, index) => {
    const arg = args[index + (indirect ? 1 : 0)];
    return func.has(MARK.extern) && isByValue(type) ? e.load(arg, type) : arg;
  });
  const mapping = new Cloner().bind(func.blocks[0].args, received);
  const blocks = reversePostorder(func.blocks[0]);
  for (const block of blocks.slice(1)) {
    const twin = new Block(block.args.map(({ type }) => unit.layout.value(type)));
    mapping.bind(block.args, twin.args).blocks.set(block, twin);
  }

  const terminate = (op: Operation, operands: readonly Value[]): void => {
    if (op.name === "func.return" && indirect) e.store(operands[0], args[0], indirect);
    const name = op.name === "func.return" ? "llvm.return" : (op.name.replace("cf.", "llvm.") as OpName);
    const targets = op.successors.map((block) => mapping.blocks.get(block) as Block);
    const hint = op.has(MARK.shortRow) && VECTORISE;
    e.create(name, op.name === "func.return" && indirect ? [] : operands, { loop_annotation: hint }).successors =
      targets;
  };
  blocks.forEach((block, number) => {
    if (number > 0) e.enter(mapping.blocks.get(block) as Block);
    debug?.enter(number);
    for (let op = block.first; op; op = op.next) {
      e.loc = debug?.locate(op) ?? op.loc;
      const operands = op.operands.map((operand) => mapping.value(operand));
      const needsText =
        (op.name === "nadyaCore.print" || op.name === "nadyaCore.compare") && op.operands[0].type !== STRING;
      const rule = op.next && !needsText ? RULES[op.name] : undefined;
      if (op.next && !rule)
        throw new FatalError("invalid-ir", op.loc, `${op.name} is still there: an earlier lowering has not run`);
      const result = rule ? rule(e, op, operands) : terminate(op, operands);
      if (op.results.length > 0) mapping.values.set(op.result, result as Value);
      if (op.name === "nadyaCore.push") debug?.declare(e, op, result as Value);
    }
  });
}

function buildMain(unit: Unit, entry: Operation): void {
  const e = new Emitter(unit, unit.declare("main", functionType([I32, PTR], [I32])));
  e.runtime("nadya_start", e.func.blocks[0].args);
  e.create("llvm.return", [e.runtime("nadya_finish", [e.callC(linkName(entry), [], I32)], I32)]);
}
