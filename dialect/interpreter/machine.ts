// The interpreter for IR that has its drops, up to lower-ownership. It prints, panics and exits as native code
// does, and stops at a use after a move or a drop, a double drop, a dangling borrow or a leak.

import { expandComposites } from "../expansions/expand.ts";
import { FatalError } from "../ir/diagnostics.ts";
import type { Block, Operation, Region, Value } from "../ir/graph.ts";
import { isStackOverflow } from "../ir/limits.ts";
import { formatLocation, type Location } from "../ir/location.ts";
import { ENTRY_POINT, MARK, type Module } from "../ir/module.ts";
import type { TypeFacts } from "../ir/type-facts.ts";
import { isScalar, type Type } from "../ir/types.ts";
import { rebuild } from "../meaning/data.ts";
import { PANICS } from "../meaning/panics.ts";
import { type Scalar, scalarRuleOf } from "../meaning/scalars.ts";
import type { COMPOSITE_OPS } from "../ops/composite.ts";
import { roleOf } from "../ops/definition.ts";
import type { LLVM_OPS } from "../ops/llvm.ts";
import type { ScalarOpName } from "../ops/scalars.ts";
import type { OpName } from "../ops/table.ts";
import { CONTROL_SEMANTICS } from "./control-semantics.ts";
import { Heap } from "./heap.ts";
import { type Host, runtimeFunctions } from "./host.ts";
import { LOWERED_SEMANTICS } from "./lowered-semantics.ts";
import { DATA_SEMANTICS, type Meaning, OWNERSHIP_SEMANTICS, type Run, type Semantics } from "./semantics.ts";
import { MEMREF_SEMANTICS, TENSOR_SEMANTICS } from "./tensor-semantics.ts";
import { type Datum, Empty, Fault, Panic, type Slot, toBytes, Variable } from "./values.ts";
import { WINDOW_SEMANTICS } from "./window-semantics.ts";

/** The ops that need no row: they compute with numbers, are expanded first, come only after lowering, or are no code. */
type WithoutRow =
  | ScalarOpName
  | "nadyaCore.saturate"
  | "nadyaCore.broadcast"
  | "nadyaCore.piece_start"
  | keyof typeof COMPOSITE_OPS
  | "nadyaCore.detach"
  | "nadyaCore.release"
  | "nadyaCore.parallel"
  | keyof typeof LLVM_OPS
  | "builtin.module"
  | "builtin.unrealized_conversion_cast"
  | "func.func"
  | "nadyaCore.type"
  | "nadyaCore.foreign"
  | "nadyaCore.global"
  | "func.return"
  | "cf.br"
  | "cf.cond_br"
  | "cf.switch"
  | "scf.yield"
  | "scf.condition"
  | "scf.reduce"
  | "tensor.yield";

const SEMANTICS: Record<Exclude<OpName, WithoutRow>, Meaning> = {
  ...OWNERSHIP_SEMANTICS,
  ...DATA_SEMANTICS,
  ...TENSOR_SEMANTICS,
  ...WINDOW_SEMANTICS,
  ...CONTROL_SEMANTICS,
  ...MEMREF_SEMANTICS,
  ...LOWERED_SEMANTICS,
};
const PANIC_EXIT_CODE = 101;
/** About as deep as native code gets with its 8 MiB of stack. */
const MAX_CALL_DEPTH = 250_000;

export interface Frame {
  readonly registers: Slot[];
  /** Variables whose block has ended, while the drops that belong to that end may still be running. */
  readonly ending: Variable[];
  hasReturned: boolean;
}

type Instruction = (frame: Frame) => void;

interface CompiledBlock {
  readonly args: readonly number[];
  readonly instructions: readonly Instruction[];
  readonly operandsOfTerminator: (frame: Frame) => Datum[];
}

export type Callback = (...args: Datum[]) => Datum | undefined;

/** Runs the entry point, and gives the exit code. It expands the module's composite ops. A fault is a `FatalError`. */
export function interpret(module: Module, host: Host): number {
  if (!module.isLowered()) expandComposites(module);
  const machine = new Machine(module, host);
  const { heap } = machine;
  try {
    const code = machine.call(ENTRY_POINT, []) as bigint;
    for (const { loc } of heap.live)
      throw new FatalError("invalid-ownership", loc, "leak: what is allocated here is never dropped");
    return Number(code & 255n);
  } catch (error) {
    if (error instanceof Fault) throw new FatalError("invalid-ownership", heap.loc, error.message);
    const isOverflow = isStackOverflow(error);
    if (!isOverflow && !(error instanceof Panic)) throw error;
    host.write(
      isOverflow
        ? `panic: ${PANICS.stackOverflow}\n`
        : `${toBytes(formatLocation(heap.loc))}: panic: ${(error as Panic).message}\n`,
      "stderr",
    );
    return PANIC_EXIT_CODE;
  }
}

export class Machine {
  readonly facts: TypeFacts;
  readonly heap: Heap;
  /** The functions with no body that it can call. */
  readonly runtime: Record<string, Callback>;
  /** The calls that are running, and where each was made. A panic leaves them. */
  readonly calls: { readonly callee: string; readonly loc: Location }[] = [];
  maxDepth = MAX_CALL_DEPTH;
  private readonly globals = new Map<string, Variable>();
  private readonly blocks = new Map<Block, CompiledBlock>();
  private readonly registers = new Map<Value, number>();
  private readonly registerCounts = new Map<Operation, number>();

  constructor(
    private readonly module: Module,
    readonly host: Host,
  ) {
    this.facts = module.facts;
    this.heap = new Heap(module.facts, (callee, args) => this.call(callee, args));
    this.runtime = runtimeFunctions(host, this.heap);
  }

  /** Several results are one array. */
  call(callee: string, args: Datum[]): Datum | undefined {
    const func = this.module.lookup(callee) as Operation;
    if (func.blocks.length === 0) return this.callC(func.string(MARK.extern) || callee, args);
    const { loc } = this.heap;
    if (this.calls.push({ callee, loc }) > this.maxDepth) throw new RangeError("call stack");
    const frame: Frame = { registers: [], ending: [], hasReturned: false };
    const results = this.runRegion(func.regions[0], frame, args);
    frame.hasReturned = true;
    this.calls.pop();
    this.heap.loc = loc;
    return results.length > 1 ? results : results[0];
  }

  global(name: string): Variable {
    if (!this.globals.has(name)) {
      const op = this.module.lookup(name) as Operation;
      const allocation = { loc: op.loc, isFreed: false };
      const data = rebuild(this.facts, op.list("value"), op.attributes.type as Type, { allocation });
      this.globals.set(name, new Variable(data as Datum));
    }
    return this.globals.get(name) as Variable;
  }

  /** Gives the operands of the terminator that leaves the region. */
  runRegion(region: Region, frame: Frame, args: readonly Datum[]): Datum[] {
    for (let block = region.blocks[0], passed = args; ; ) {
      const operands = this.runBlock(this.compiled(block), frame, passed);
      const { terminator } = block;
      if (terminator.is.diverges) throw new Fault("unreachable code is reached");
      if (terminator.successors.length === 0) return operands;
      const taken = terminator.definition.decide?.(terminator, operands as bigint[]) ?? 0;
      passed = operands.slice(terminator.successorOffset(taken));
      block = terminator.successors[taken];
    }
  }

  private callC(name: string, args: Datum[]): Datum | undefined {
    if (Object.hasOwn(this.runtime, name)) return this.runtime[name](...args);
    throw new FatalError("unknown-name", this.heap.loc, `the interpreter cannot call the C function \`${name}\``, {
      help: "run it without --interpret",
    });
  }

  private runBlock(
    { args, instructions, operandsOfTerminator }: CompiledBlock,
    frame: Frame,
    passed: readonly Datum[],
  ): Datum[] {
    this.heap.spend(instructions.length + 2);
    for (let index = 0; index < args.length; index++) frame.registers[args[index]] = passed[index];
    for (const instruction of instructions) instruction(frame);
    return operandsOfTerminator(frame);
  }

  private compiled(block: Block): CompiledBlock {
    let compiled = this.blocks.get(block);
    compiled ??= {
      args: block.args.map((arg) => this.registerOf(arg)),
      instructions: block
        .ops()
        .slice(0, -1)
        .map((op) => this.compile(op)),
      operandsOfTerminator: this.compileOperands(block.terminator),
    };
    this.blocks.set(block, compiled);
    return compiled;
  }

  private registerOf(value: Value): number {
    if (!this.registers.has(value)) {
      let func = value.block.region?.op as Operation;
      while (func.name !== "func.func") func = func.parent as Operation;
      const count = this.registerCounts.get(func) ?? 0;
      this.registers.set(value, count);
      this.registerCounts.set(func, count + 1);
    }
    return this.registers.get(value) as number;
  }

  /** Fetches an op's operands, and empties the registers of the values that it consumes. */
  private compileOperands(op: Operation): (frame: Frame) => Datum[] {
    const registers = op.operands.map((operand) => this.registerOf(operand));
    const isTaken = op.operands.map(
      ({ type }, index) => roleOf(op, index) === "consumes" && this.facts.needsDrop(type),
    );
    // An SSA value of plain bytes may be given away twice, and each taker may then change its own.
    const isShared = op.operands.map(
      ({ type }, index) =>
        roleOf(op, index) === "consumes" &&
        ["vector", "tuple", "struct", "union"].includes(type.kind) &&
        this.facts.isTrivial(type) &&
        op.name !== "nadyaCore.insert",
    );
    const taken = new Empty(op.name === "nadyaCore.drop" ? "drop" : "move");
    // A block's end takes effect once the drops that follow it have run.
    const settlesEnds = !/^nadyaCore\.(scope_end|drop|field)$/.test(op.name);
    const { heap } = this;
    const [first, second] = registers;
    // Numbers and places are never emptied, and most ops take only those.
    const isPlain = op.operands.every(({ type }) => isScalar(type) || type.kind === "lvalue");
    return (frame) => {
      heap.loc = op.loc;
      while (settlesEnds && frame.ending.length > 0) (frame.ending.pop() as Variable).hasEnded = true;
      if (isPlain && registers.length <= 2) {
        const all = frame.registers as Datum[];
        return registers.length === 2 ? [all[first], all[second]] : registers.length === 1 ? [all[first]] : [];
      }
      return registers.map((register, index) => {
        const slot = frame.registers[register];
        if (slot instanceof Empty)
          throw new Fault(slot.cause === "drop" && taken.cause === "drop" ? "double drop" : `use after ${slot.cause}`);
        if (isTaken[index]) frame.registers[register] = taken;
        return isShared[index] ? this.heap.copy(new Variable(slot), op.operands[index].type) : slot;
      });
    };
  }

  private compile(op: Operation): Instruction {
    const run = arithmetic(op) ?? (SEMANTICS as Semantics)[op.name]?.(op, this);
    if (!run)
      throw new FatalError(
        "invalid-ir",
        op.loc,
        `the interpreter runs IR before lower-ownership, and does not know ${op.name}`,
      );
    const operands = this.compileOperands(op);
    if (op.results.length === 0) return (frame) => void run(operands(frame), frame);
    const results = op.results.map((value) => this.registerOf(value));
    const [result] = results;
    if (results.length > 1)
      return (frame) => {
        (run(operands(frame), frame) as Datum[]).forEach((value, index) => {
          frame.registers[results[index]] = value;
        });
      };
    return (frame) => {
      frame.registers[result] = run(operands(frame), frame) as Datum;
    };
  }
}

function arithmetic(op: Operation): Run | undefined {
  const rule = scalarRuleOf(op);
  if (!rule) return undefined;
  const { type } = op.result;
  if (type.kind !== "vector") return (args) => rule(args[0] as Scalar, args[1] as Scalar, args[2] as Scalar);
  const laneOf = (operand: Datum, lane: number): Scalar => (Array.isArray(operand) ? operand[lane] : operand) as Scalar;
  return ([a, b, c]) =>
    Array.from({ length: type.lanes }, (_, lane) => rule(laneOf(a, lane), laneOf(b, lane), laneOf(c, lane)));
}
