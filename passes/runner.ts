// Runs passes. The one hook between them verifies, prints and times.

import { Diagnostics, FatalError } from "../dialect/ir/diagnostics.ts";
import type { Operation } from "../dialect/ir/graph.ts";
import { isStackOverflow } from "../dialect/ir/limits.ts";
import { formatLocation } from "../dialect/ir/location.ts";
import type { Module } from "../dialect/ir/module.ts";
import { verifyModule } from "../dialect/ir/verifier.ts";
import { lowerToUpstream } from "./lower/lower-to-llvm.ts";
import { Lifetimes } from "./ownership/analysis/lifetimes.ts";
import { privatizeSums } from "./ownership/privatize-sums.ts";
import { verifyOwnership } from "./ownership/verify-ownership.ts";
import { verifyRaces } from "./ownership/verify-races.ts";
import type { Pass, PassContext, PassOptions } from "./pass.ts";
import { hasDrops, hasReached, impliedBy, isStage, obstacleTo, PASSES, PIPELINE, STOPS } from "./pipeline.ts";
import { separateEdges } from "./upgrade.ts";

/** A pass has failed, or has left IR that a verifier refuses. It is a bug in the compiler. */
export class PassFailure extends Error {
  constructor(
    readonly pass: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export interface RunOptions {
  /** Whether both verifiers run after each pass. */
  readonly verifyEach?: boolean;
  readonly afterPass?: (name: string, module: Module, milliseconds: number) => void;
}

/** The verifiers, as far as they apply at the module's stage. `prepare` runs once the module is known to be well formed. */
export function verify(module: Module, diagnostics: Diagnostics, prepare?: (module: Module) => void): boolean {
  const before = diagnostics.errorCount;
  if (!isStage(module.stage))
    diagnostics.error("invalid-ir", module.op.loc, `there is no pass \`${module.stage}\` that could have run last`);
  else if (verifyModule(module, diagnostics)) {
    prepare?.(module);
    if (hasDrops(module.stage)) verifyOwnership(module, diagnostics);
    if (hasDrops(module.stage) && hasReached(module.stage, privatizeSums)) verifyRaces(module, diagnostics);
  }
  return diagnostics.errorCount === before;
}

/** An ownership fault goes to `blamed`, where that is given. Any other fault is the pass's. */
export function verifyAfter(pass: string, module: Module, blamed?: Diagnostics): void {
  const faults = new Diagnostics();
  if (verify(module, faults)) return;
  const [{ code, loc, message, notes = [] }] = faults.all();
  if (!blamed || code === "invalid-ir") throw new PassFailure(pass, `${formatLocation(loc)}: ${message}`);
  blamed.add({
    severity: "error",
    code,
    loc,
    message,
    notes: [...notes, { message: `this came to light after ${pass}` }],
  });
}

/** Runs the checks on some functions, of a module whose others may have no bodies yet. */
export function checkFunctions(
  module: Module,
  only: readonly Operation[],
  options: PassOptions,
  diagnostics: Diagnostics,
): void {
  const analyses = new Map<Operation, Lifetimes>();
  const context = { module, options, diagnostics, only, lifetimesOf: cachedIn(analyses, module) };
  separateEdges(module, () => true, only);
  for (const pass of PIPELINE[0].passes) if (!diagnostics.isFull) attemptPass(pass, context);
}

const cachedIn =
  (analyses: Map<Operation, Lifetimes>, module: Module) =>
  (func: Operation): Lifetimes => {
    const lifetimes = analyses.get(func) ?? new Lifetimes(module, func);
    analyses.set(func, lifetimes);
    return lifetimes;
  };

/** Says whether the pass has asked for another round. */
function attemptPass(pass: Pass, context: PassContext): boolean {
  try {
    return pass.run(context) === true;
  } catch (error) {
    if (isStackOverflow(error)) throw error;
    if (!(error instanceof FatalError)) throw new PassFailure(pass.name, (error as Error).message, { cause: error });
    context.diagnostics.add(error.diagnostic);
    return false;
  }
}

export class Runner {
  private readonly context: PassContext;
  private readonly analyses = new Map<Operation, Lifetimes>();
  /** Drops that came with the input were not checked here, and the verifier does not follow a borrow through a call. */
  private readonly cameWithDrops: boolean;

  constructor(
    private readonly module: Module,
    options: PassOptions,
    private readonly diagnostics: Diagnostics,
    private readonly hooks: RunOptions = {},
  ) {
    this.cameWithDrops = hasDrops(module.stage);
    this.context = { module, options, diagnostics, lifetimesOf: cachedIn(this.analyses, module) };
  }

  /** Goes on from the module's stage, through the pass called `last`. */
  runPipeline(last: string = STOPS.end): void {
    const { options } = this.context;
    // The checks always run on IR without drops, whichever of them it claims to have been through.
    const start = hasReached(this.module.stage, PASSES.get(STOPS.dropsIn) as Pass) ? this.module.stage : "emit";
    let hasStarted = false;
    for (const { passes, when, rounds = 1 } of PIPELINE) {
      for (let round = 0, again = true; again && round < rounds; round++) {
        for (const pass of passes) {
          hasStarted ||= !hasReached(start, pass);
          if (!hasStarted && hasReached(start, PASSES.get(last) as Pass)) return;
          again = hasStarted && (when?.(options) ?? true) && this.run(pass);
          if (pass.name === last) return;
        }
      }
    }
  }

  /** Runs passes, given by name or whole. One that the IR is not ready for, or is past, is an error. */
  runNamed(passes: readonly (string | Pass)[]): void {
    const { module, diagnostics } = this;
    for (const given of passes) {
      const pass = typeof given === "string" ? PASSES.get(given) : given;
      if (!pass) throw new RangeError(`there is no pass \`${given}\``);
      // Drops are only sound in IR that the checks accept, whichever of them it claims to have been through.
      const isDue = (earlier: Pass): boolean =>
        earlier.isCheck
          ? !hasReached(module.stage, PASSES.get(STOPS.checked) as Pass)
          : !hasReached(module.stage, earlier) && (pass === lowerToUpstream || hasDrops(module.stage));
      this.runNamed(impliedBy(pass).filter(isDue));
      const obstacle = diagnostics.errorCount === 0 && obstacleTo(pass, module.stage);
      if (obstacle)
        diagnostics.error(
          "invalid-ir",
          module.body.first?.loc ?? module.op.loc,
          `${pass.name} cannot run here: ${obstacle}`,
        );
      else this.run(pass);
    }
  }

  /** Says whether the pass has asked for another round. After an error, only the checks still run. */
  run(pass: Pass): boolean {
    const { module, diagnostics, hooks } = this;
    if (pass.isCheck && !hasDrops(module.stage) ? diagnostics.isFull : diagnostics.errorCount > 0) return false;
    const start = performance.now();
    const stage = module.stage;
    if (!hasReached(stage, PASSES.get(STOPS.dropsIn) as Pass) && this.analyses.size === 0)
      separateEdges(module, () => true);
    const again = attemptPass(pass, this.context);
    if (!pass.isCheck) this.analyses.clear();
    if (diagnostics.errorCount > 0) return false;
    if (isStage(pass.name) && !hasReached(stage, pass)) module.stage = pass.name;
    const milliseconds = performance.now() - start;
    if (hooks.verifyEach && !pass.isCheck) verifyAfter(pass.name, module, this.cameWithDrops ? diagnostics : undefined);
    hooks.afterPass?.(pass.name, module, milliseconds);
    return again;
  }
}
