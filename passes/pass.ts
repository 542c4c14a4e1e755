// What a pass is, and what it is given.
import type { Diagnostics } from "../dialect/ir/diagnostics.ts";
import type { Operation } from "../dialect/ir/graph.ts";
import { type Module, symbolName } from "../dialect/ir/module.ts";
import type { Lifetimes } from "./ownership/analysis/lifetimes.ts";

/** What the passes need to know of the processor and the C library. */
export interface TargetFacts {
  readonly pointerBytes: 4 | 8;
  /** Of its widest vector registers. */
  readonly vectorBits: number;
  readonly vectorRegisters: number;
  /** Whether the C library has glibc's vector versions of `exp` and its kin. */
  readonly vectorMath: boolean;
  /** Whether the processor converts between `f16` and `f32`. */
  readonly convertsHalves: boolean;
  /** Of its widest `pmaddwd`, which is `nadyaCore.dot_pairs`. 0 if it has none. */
  readonly dotPairsBits: number;
}

export const LEAST_TARGET: TargetFacts = {
  pointerBytes: 8,
  vectorBits: 128,
  vectorRegisters: 16,
  vectorMath: false,
  convertsHalves: false,
  dotPairsBits: 0,
};

export interface PassOptions extends TargetFacts {
  /** 0 to 3. */
  readonly level: number;
  /** Every written copy and drop runs, as at level 0. */
  readonly keepCopies: boolean;
  readonly fastMath: boolean;
  readonly sanitize: boolean;
  readonly debug: boolean;
  /** What the paths in debug info are relative to. */
  readonly directory: string;
  readonly remarks: boolean;
  /** Which loops use all cores: those marked `Parallel`, large tensor loops as well, or none. */
  readonly threads: "marked" | "all" | "none";
  /** The process outlives a panic, so what was stored through a borrow before it must be there. */
  readonly survivesPanics: boolean;
  /** The name that the header of a library starts its own functions with. */
  readonly libraryName: string;
}

export const DEFAULT_OPTIONS: PassOptions = {
  level: 0,
  keepCopies: false,
  fastMath: false,
  sanitize: false,
  debug: false,
  directory: "",
  remarks: false,
  threads: "marked",
  ...LEAST_TARGET,
  survivesPanics: false,
  libraryName: "nadya",
};

export interface PassContext {
  readonly module: Module;
  readonly options: PassOptions;
  readonly diagnostics: Diagnostics;
  /** The functions that `eachFunction` takes, if not all. */
  readonly only?: readonly Operation[];
  /** A function's analyses, which the checks and insert-drops share. They hold until a pass changes the IR. */
  readonly lifetimesOf: (func: Operation) => Lifetimes;
}

export interface Pass {
  readonly name: string;
  readonly summary: string;
  /** A check changes nothing, and runs even after another has found errors. */
  readonly isCheck?: boolean;
  /** It may return `true` to ask for another round of its stage. */
  readonly run: (context: PassContext) => unknown;
}

/** The `run` of a pass that takes one function at a time. */
export const eachFunction =
  (run: (func: Operation, context: PassContext) => unknown) =>
  (context: PassContext): void => {
    for (const func of context.only ?? context.module.functions())
      context.diagnostics.within(symbolName(func), () => run(func, context));
  };
