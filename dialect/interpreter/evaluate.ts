// Runs a function while compiling: with no input or output, and within limits of work and memory.

import { expandComposites } from "../expansions/expand.ts";
import { FatalError, type Note } from "../ir/diagnostics.ts";
import type { Operation } from "../ir/graph.ts";
import { isStackOverflow, LIMITS } from "../ir/limits.ts";
import { type Module, signatureOf } from "../ir/module.ts";
import { UNIT } from "../ir/types.ts";
import { type Data, flatten, type Leaves, rebuild } from "../meaning/data.ts";
import type { Host } from "./host.ts";
import { Machine } from "./machine.ts";
import { type Datum, Exhausted, Panic } from "./values.ts";

/** What the compiler does for a call of a function with no body. */
export type Service = (args: Leaves[]) => Leaves;

export type Outcome =
  { readonly value: Leaves } | { readonly failure: string; readonly isLimit: boolean; readonly trace: readonly Note[] };

const SERVICE_STEPS = 100;
const SHOWN_CALLS = 8;

const refuse = (what: string) => (): never => {
  throw new Panic(`code that runs while compiling cannot ${what}`);
};

const NO_HOST: Host = {
  get args(): never {
    return refuse("see the program's arguments")();
  },
  write: refuse("print"),
  readLine: refuse("read input"),
  readFile: refuse("read a file"),
  writeFile: refuse("write a file"),
  clock: refuse("read the clock"),
};

/** The module has its drops. `symbol` takes nothing. */
export function evaluate(module: Module, symbol: string, services: ReadonlyMap<string, Service>): Outcome {
  expandComposites(module);
  const { facts } = module;
  const machine = new Machine(module, NO_HOST);
  const { heap, calls } = machine;
  Object.assign(heap, { steps: LIMITS.steps, room: LIMITS.stageBytes });
  machine.maxDepth = LIMITS.stageDepth;
  for (const [name, service] of services) {
    const func = module.lookup(name);
    if (!func) continue;
    const { params, results } = signatureOf(func);
    machine.runtime[name] = (...args) => {
      heap.spend(SERVICE_STEPS);
      const leaves = service(args.map((arg, at) => flatten(facts, arg as Data, params[at])));
      return rebuild(facts, leaves, results[0]) as Datum;
    };
  }
  const failed = (failure: string, isLimit: boolean): Outcome => {
    const trace = [
      { message: isLimit ? "it was stopped here" : "it happens here", loc: heap.loc },
      ...calls
        .slice(1)
        .map(({ callee, loc }) => ({ message: `\`${callee}\` is called here`, loc }))
        .reverse(),
    ];
    return { failure, isLimit, trace: trace.toSpliced(SHOWN_CALLS - 1, Math.max(0, trace.length - SHOWN_CALLS)) };
  };
  try {
    const [type = UNIT] = signatureOf(module.lookup(symbol) as Operation).results;
    return { value: flatten(facts, (machine.call(symbol, []) ?? []) as Data, type) };
  } catch (error) {
    if (error instanceof Panic) return failed(Buffer.from(error.message, "latin1").toString(), false);
    if (error instanceof Exhausted) return failed(error.message, true);
    if (error instanceof FatalError && error.diagnostic.code === "unknown-name")
      return failed(error.message.replace("the interpreter", "code that runs while compiling"), false);
    if (isStackOverflow(error) && calls.length > LIMITS.stageDepth)
      return failed(`has more than ${LIMITS.stageDepth} calls inside one another`, true);
    throw error;
  }
}
