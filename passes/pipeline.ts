// The order of the passes.

import { hoistChecks } from "./loops/innermost/hoist-checks.ts";
import { hoistInvariants } from "./loops/innermost/hoist-invariants.ts";
import { optimizeLoops } from "./loops/optimize-loops.ts";
import { convertClosures } from "./lower/convert-closures.ts";
import { lowerControlFlow } from "./lower/lower-control-flow.ts";
import { lowerOwnership } from "./lower/lower-ownership.ts";
import { lowerText } from "./lower/lower-text.ts";
import { lowerToLlvm, lowerToUpstream } from "./lower/lower-to-llvm.ts";
import { outlineLoops } from "./lower/outline-loops.ts";
import { outlineParallel } from "./lower/outline-parallel.ts";
import { wrapExports } from "./lower/wrap-exports.ts";
import { checkBorrows } from "./ownership/check-borrows.ts";
import { checkMoves } from "./ownership/check-moves.ts";
import { checkPlaces } from "./ownership/check-places.ts";
import { checkRaces } from "./ownership/check-races.ts";
import { checkShapes } from "./ownership/check-shapes.ts";
import { expandOpsPass } from "./ownership/expand-ops.ts";
import { insertDrops } from "./ownership/insert-drops.ts";
import { privatizeSums } from "./ownership/privatize-sums.ts";
import { loopTailCalls } from "./ownership/tail-calls.ts";
import type { Pass, PassOptions } from "./pass.ts";
import { expandMath } from "./tensors/expand-math.ts";
import { fuse } from "./tensors/fuse.ts";
import { joinLoops } from "./tensors/join-loops.ts";
import { localizeTensors } from "./tensors/localize-tensors.ts";
import { lowerTensors } from "./tensors/lower-tensors.ts";
import { openGenerators } from "./tensors/open-generators.ts";
import { placeTensors } from "./tensors/place-tensors.ts";
import { remark } from "./tensors/remarks.ts";
import { streamRows } from "./tensors/stream-rows.ts";
import { unrollReductions } from "./tensors/unroll-reductions.ts";
import { viewSlices } from "./tensors/view-slices.ts";
import { borrowParameters } from "./values/borrow-parameters.ts";
import { elideCopies } from "./values/elide-copies.ts";
import { allowFastMath } from "./values/fast-math.ts";
import { inline } from "./values/inline.ts";
import { openProducts } from "./values/open-products.ts";
import { resolveCalls } from "./values/resolve-calls.ts";
import { simplify } from "./values/simplify.ts";
import { splitStructs } from "./values/split-structs.ts";
import { unrollLoops } from "./values/unroll-loops.ts";
import { specializeWindows } from "./windows/specialize-windows.ts";

interface Stage {
  readonly passes: readonly Pass[];
  readonly when?: (options: PassOptions) => boolean;
  /** The stage runs again, up to this many times in all, while its last pass says that it found something. */
  readonly rounds?: number;
}

const optimising = (options: PassOptions): boolean => options.level > 0;

export const PIPELINE: readonly Stage[] = [
  { passes: [checkPlaces, checkMoves, checkBorrows, checkRaces, checkShapes] },
  { passes: [insertDrops, expandOpsPass, loopTailCalls, privatizeSums, wrapExports] },
  { when: (options) => options.fastMath, passes: [allowFastMath] },
  // Copies become moves and borrows, and calls of known functions give way to their bodies.
  { when: optimising, passes: [simplify, elideCopies] },
  {
    when: optimising,
    rounds: 8,
    passes: [openGenerators, inline, simplify, splitStructs, elideCopies, simplify, resolveCalls],
  },
  { when: optimising, passes: [borrowParameters, elideCopies, unrollLoops, simplify, openProducts, simplify] },
  { passes: [specializeWindows] },
  // Tensor values become as few loops over as little storage as can be.
  { when: optimising, passes: [localizeTensors, unrollReductions, simplify, fuse] },
  { when: (options) => options.level >= 2 && options.threads !== "all", passes: [streamRows] },
  { when: optimising, passes: [viewSlices, placeTensors, joinLoops] },
  { when: (options) => options.level >= 2, passes: [optimizeLoops] },
  { when: (options) => options.remarks, passes: [remark] },
  { when: (options) => options.level >= 2, passes: [expandMath] },
  { passes: [convertClosures, lowerTensors] },
  { when: optimising, passes: [hoistInvariants, hoistChecks] },
  { passes: [lowerOwnership, lowerText, outlineParallel] },
  { when: optimising, passes: [outlineLoops] },
  { passes: [lowerControlFlow, lowerToLlvm] },
];

export const PASSES: ReadonlyMap<string, Pass> = new Map(
  [...PIPELINE.flatMap(({ passes }) => passes), lowerToUpstream].map((pass) => [pass.name, pass]),
);

const ORDER = ["emit", ...PASSES.keys()];

export const isStage = (name: string): boolean => ORDER.includes(name);

/** Whether the IR at a stage has been through a pass, or past its position. */
export const hasReached = (stage: string, pass: Pass): boolean => ORDER.indexOf(stage) >= ORDER.indexOf(pass.name);

/** Whether the ownership verifier applies. */
export const hasDrops = (stage: string): boolean =>
  hasReached(stage, insertDrops) && !hasReached(stage, lowerOwnership);

/** The names that mark how far a build goes. */
export const STOPS = {
  checked: checkShapes.name,
  dropsIn: insertDrops.name,
  interpretable: remark.name,
  end: lowerToLlvm.name,
};

/** The passes that have to come before one, and that run by themselves if they have not. */
export function impliedBy(pass: Pass): readonly Pass[] {
  if (pass === insertDrops) return PIPELINE[0].passes;
  if (pass === lowerToUpstream) return [insertDrops, ...MILESTONES.slice(1, -1)];
  return hasReached(pass.name, loopTailCalls) ? [expandOpsPass] : [];
}

/** These run exactly once, and every pass after one of them counts on it. */
const MILESTONES = [insertDrops, convertClosures, lowerTensors, lowerOwnership, lowerText, lowerToLlvm];

/** Why a pass cannot run on IR at a stage, if it cannot. */
export function obstacleTo(pass: Pass, stage: string): string | false | undefined {
  const missing = MILESTONES.find(
    (milestone) =>
      milestone !== pass &&
      milestone !== lowerToLlvm &&
      hasReached(pass.name, milestone) &&
      !hasReached(stage, milestone),
  );
  if (missing) return `it needs ${missing.name} to run first`;
  // From specialize-windows on, the IR has marked strides, views and frame storage, which the passes before it do not know.
  const passed = [...MILESTONES, specializeWindows, fuse, placeTensors].find(
    (milestone) => (milestone === pass || !hasReached(pass.name, milestone)) && hasReached(stage, milestone),
  );
  return PASSES.has(pass.name) && passed && `the IR has been through ${passed.name}`;
}
