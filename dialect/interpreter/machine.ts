// The interpreter for IR that has its drops and is not lowered yet. It prints, panics and exits as native code
// does, and stops at a use after a move or a drop, a double drop, a dangling borrow or a leak.

import { FatalError } from "../diagnostics.ts";
import type { Block, Operation, Value } from "../ir.ts";
import { isStackOverflow } from "../limits.ts";
import { formatLocation } from "../location.ts";
import { ENTRY_POINT, MARK, type Module } from "../module.ts";
import { roleOf } from "../ops/definition.ts";
import { PANICS } from "../panics.ts";
import { type Scalar, scalarRuleOf } from "../scalars.ts";
import type { TypeFacts } from "../type-facts.ts";
import { Heap } from "./heap.ts";
import { type Host, runtimeFunctions } from "./host.ts";
import { DATA_SEMANTICS, OWNERSHIP_SEMANTICS, type Run, type Semantics } from "./semantics.ts";
import { TENSOR_SEMANTICS } from "./tensor-semantics.ts";
import { type Datum, Empty, Fault, Panic, type Slot, toBytes, type Variable } from "./values.ts";

const SEMANTICS: Semantics = { ...OWNERSHIP_SEMANTICS, ...DATA_SEMANTICS, ...TENSOR_SEMANTICS };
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

/** Runs the entry point, and gives the exit code. A fault is thrown as a `FatalError`. */
export function interpret(module: Module, host: Host): number {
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
  private readonly runtime: ReturnType<typeof runtimeFunctions>;
  private readonly blocks = new Map<Block, CompiledBlock>();
  private readonly registers = new Map<Value, number>();
  private readonly registerCounts = new Map<Operation, number>();
  private depth = 0;

  constructor(
    private readonly module: Module,
    readonly host: Host,
  ) {
    this.facts = module.facts;
    this.heap = new Heap(module.facts, (callee, args) => this.call(callee, args));
    this.runtime = runtimeFunctions(host, this.heap);
  }

  call(callee: string, args: Datum[]): Datum | undefined {
    const func = this.module.lookup(callee) as Operation;
    if (func.blocks.length === 0) return this.callC(func.string(MARK.extern) || callee, args);
    if (++this.depth > MAX_CALL_DEPTH) throw new RangeError("call stack");
    const frame: Frame = { registers: [], ending: [], hasReturned: false };
    const { loc } = this.heap;
    for (let block = func.blocks[0], passed = args; ; ) {
      const operands = this.runBlock(this.compiled(block), frame, passed);
      const { name, successors } = block.terminator;
      if (name === "func.return") {
        frame.hasReturned = true;
        this.depth--;
        this.heap.loc = loc;
        return operands[0];
      }
      if (successors.length === 0) throw new Fault("unreachable code is reached");
      const taken = name === "cf.br" || operands[0] ? 0 : 1;
      passed = name === "cf.br" ? operands : operands.slice(block.terminator.successorOffset(taken));
      block = successors[taken];
    }
  }

  /** The body of a generate, as a function of its indices. */
  compileBody(generate: Operation): (frame: Frame, indices: Datum[]) => Datum {
    const body = this.compiled(generate.blocks[0]);
    return (frame, indices) => this.runBlock(body, frame, indices)[0];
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
    const taken = new Empty(op.name === "nadyaCore.drop" ? "drop" : "move");
    // A block's end takes effect once the drops that follow it have run.
    const settlesEnds = !/^nadyaCore\.(scope_end|drop|field)$/.test(op.name);
    return (frame) => {
      this.heap.loc = op.loc;
      while (settlesEnds && frame.ending.length > 0) (frame.ending.pop() as Variable).hasEnded = true;
      return registers.map((register, index) => {
        const slot = frame.registers[register];
        if (slot instanceof Empty)
          throw new Fault(slot.cause === "drop" && taken.cause === "drop" ? "double drop" : `use after ${slot.cause}`);
        if (isTaken[index]) frame.registers[register] = taken;
        return slot;
      });
    };
  }

  private compile(op: Operation): Instruction {
    const run =
      (op.results[0]?.type.kind === "fn" ? undefined : arithmetic(op)) ??
      (op.definition.lowered ? undefined : SEMANTICS[op.name]?.(op, this));
    if (!run)
      throw new FatalError(
        "invalid-ir",
        op.loc,
        `the interpreter runs IR before lowering, and does not know ${op.name}`,
      );
    const operands = this.compileOperands(op);
    if (op.results.length === 0) return (frame) => void run(operands(frame), frame);
    const result = this.registerOf(op.result);
    return (frame) => {
      frame.registers[result] = run(operands(frame), frame) as Datum;
    };
  }
}

function arithmetic(op: Operation): Run | undefined {
  const rule = scalarRuleOf(op);
  if (!rule) return undefined;
  const { type } = op.result;
  if (type.kind !== "vector") return ([a, b, c]) => rule(a as Scalar, b as Scalar, c as Scalar);
  const laneOf = (operand: Datum, lane: number): Scalar => (Array.isArray(operand) ? operand[lane] : operand) as Scalar;
  return ([a, b, c]) =>
    Array.from({ length: type.lanes }, (_, lane) => rule(laneOf(a, lane), laneOf(b, lane), laneOf(c, lane)));
}
