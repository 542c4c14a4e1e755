// check-moves: nothing is used while it may be empty.
//
//   %0 = nadyaCore.move %x
//   %1 = nadyaCore.copy %x               // use-after-move
//
// It changes nothing.
import type { Note } from "../../dialect/ir/diagnostics.ts";
import type { Operation } from "../../dialect/ir/graph.ts";
import { compareLocations } from "../../dialect/ir/location.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { has } from "./analysis/int-map.ts";
import { moverOf } from "./analysis/moves.ts";
import { type Action, actionsOf, placeOf } from "./analysis/places.ts";
import { describePlace, spellPlace } from "./names.ts";

export const checkMoves: Pass = {
  name: "check-moves",
  summary: "Refuses each use of a place that may have been moved from.",
  isCheck: true,
  run: eachFunction((func, context) => {
    const lifetimes = context.lifetimesOf(func);
    const moves = lifetimes.moves();
    // Every later use of one moved value is the same mistake.
    const blamed = new Set<Operation>();
    for (const step of lifetimes.timeline.steps) {
      let state = moves.states.before[step.number];
      for (const action of step.actions) {
        const slot = moves.missingSlot(state, action);
        const mover = slot === undefined ? undefined : moverOf(state, slot);
        if (mover && !blamed.has(mover)) {
          blamed.add(mover);
          report(action, mover, has(state.full, slot as number), context);
        }
        state = moves.apply(state, action);
      }
    }
  }),
};

function report(
  { kind, place, op }: Action,
  mover: Operation,
  isUncertain: boolean,
  { module, diagnostics }: PassContext,
): void {
  const moved =
    actionsOf(mover, module.facts).find((action) => action.place.root === place.root)?.place ?? placeOf(place.root);
  const [name, movedName] = [describePlace(module, place), describePlace(module, moved)];
  const attempt = kind === "write" ? "assigned" : kind === "lend" || kind === "lendMutably" ? "borrowed" : "used";
  const isDropped =
    (mover.name === "nadyaCore.move" && mover.result.users[0]?.name === "nadyaCore.drop") ||
    mover.name === "nadyaCore.drop";
  const verb = isDropped ? "dropped" : "moved";
  const isEarlierIteration = isUncertain && compareLocations(mover.loc, op.loc) >= 0;
  const when = isEarlierIteration ? ", in an earlier iteration of the loop" : isUncertain ? ", in one branch only" : "";
  const notes: Note[] = [{ message: `${movedName} is ${verb} here${when}`, loc: mover.loc }];
  const text = spellPlace(module, moved);
  const isLoops = mover.results[0]?.users[0]?.string("origin") === "iterator";
  const fixes = [
    `borrow it there with \`&${isLoops ? "mut " : ""}${text}\``,
    ...(module.facts.isCopyable(moved.type)
      ? [isLoops ? `write \`copy(${text})\`` : "leave out `move` to copy it"]
      : []),
  ];
  const help =
    kind === "write"
      ? `assign the whole of ${movedName}`
      : isDropped
        ? "drop it after its last use"
        : fixes.join(", or ");
  const subject = name === movedName ? "it" : movedName;
  diagnostics.error(
    "use-after-move",
    op.loc,
    `${name} is ${attempt} after ${subject} ${isUncertain ? "may have been" : "was"} ${verb}`,
    {
      notes,
      help: text ? help : undefined,
    },
  );
}
