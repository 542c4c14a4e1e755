// check-races: the iterations of a parallel loop do not touch what another one writes.
//
//   scf.parallel (%i) = … {
//     %0 = nadyaCore.element %t, %c0
//     nadyaCore.assign %0, %1            // data-race: every iteration writes t[0]
//
// Outer places may be read, tensors written at the loop's own counter, and numbers added to. It changes nothing.

import { ControlFlow } from "../../dialect/ir/cfg.ts";
import type { Diagnostics, Note } from "../../dialect/ir/diagnostics.ts";
import type { Block, Operation, Value } from "../../dialect/ir/graph.ts";
import { isDefinedIn, opsWithin } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { countedLoop, loopWithExits } from "../../dialect/ir/structure.ts";
import type { Type } from "../../dialect/ir/types.ts";
import { bitWidth, contentType, INDEX, isScalar, isUnsigned, rankOf } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { Affine, Variable } from "../indices/affine.ts";
import { formOf } from "../indices/forms.ts";
import { isIndexing, isParallel } from "../indices/loops.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { type Action, actionsOf, isChange, isFill, overlaps, type Place, placeOf } from "./analysis/places.ts";
import { describePlace } from "./names.ts";

export const checkRaces: Pass = {
  name: "check-races",
  summary: "Refuses parallel loops whose iterations could race.",
  isCheck: true,
  run: eachFunction((func, context) => {
    for (const op of opsWithin(func)) {
      if (isParallel(op)) checkLoop(op, context);
      else if (op.has(MARK.parallel)) refuseExits(op, context.diagnostics);
    }
  }),
};

const noteOn = ({ loc }: Operation): Note => ({ message: "the iterations of this loop run at the same time", loc });

/** A parallel loop is still made of branches only if something leaves it early. */
function refuseExits(test: Operation, diagnostics: Diagnostics): void {
  const flow = new ControlFlow(test.parent as Operation);
  const loop = countedLoop(flow, flow.numberOf(test.block as Block));
  const blocks = loop ? loopWithExits(flow, loop) : [];
  const exits = blocks
    .slice(1)
    .map(({ terminator }) => terminator)
    .filter(({ is, successors }) => is.returns || !successors.every((next) => blocks.includes(next)));
  // A body that always leaves has no branch back, and so is no loop any more.
  const loops = flow.predecessors[flow.numberOf(test.block as Block)].length > 1;
  if (!loops) diagnostics.error("data-race", test.loc, "every iteration of this parallel loop leaves it");
  else if (exits.length === 0)
    diagnostics.error("invalid-ir", test.loc, "a parallel loop must count up by one, and carry nothing else");
  for (const { loc, is } of exits)
    diagnostics.error("data-race", loc, `cannot ${is.returns ? "return" : "break"} out of a parallel loop`, {
      notes: [noteOn(test)],
      help: "use `continue`, and count or record what was found",
    });
}

function checkLoop(loop: Operation, { module, diagnostics }: PassContext): void {
  const inLoop = noteOn(loop);
  const actions = opsWithin(loop)
    .flatMap((op) => actionsOf(op, module.facts))
    .filter(({ kind, place }) => kind !== "end" && !isDefinedIn(place.root, loop));
  const settled: Place[] = [];
  for (const change of actions.filter(isChange)) {
    const tensor = tensorOf(change);
    const shared = tensor ?? change.place;
    if (settled.some((place) => overlaps(place, shared))) continue;
    settled.push(shared);
    const others = actions.filter(({ place }) => overlaps(place, shared));
    const culprit = tensor
      ? strayAccess(change, others, loop)
      : isAddition(change)
        ? others.find((other) => !isAddition(other))
        : change;
    if (!culprit) continue;
    const name = describePlace(module, shared);
    const verb = { move: "moves", lendMutably: "mutably borrows" }[change.kind as string] ?? "writes";
    const other = culprit === change ? others.find((action) => action.op.loc.line !== change.op.loc.line) : change;
    const clash = other
      ? { message: `another iteration ${isChange(other) ? "writes" : "reads"} ${name} here`, loc: other.op.loc }
      : { message: "another iteration may do the same, at the same place" };
    diagnostics.error(
      "data-race",
      culprit.op.loc,
      culprit === change
        ? `every iteration of a parallel loop ${verb} ${name}`
        : `${name} is used here while other iterations write it`,
      {
        notes: isElementLent(culprit) ? [LENT_ELEMENT, inLoop] : [clash, inLoop],
        help:
          tensor && !isElementLent(culprit)
            ? "index it by the loop's own counter, on one axis throughout; read other elements from a second tensor"
            : wayOut(isElementLent(culprit) ? culprit.place : shared),
      },
    );
  }
}

const LENT_ELEMENT = { message: "a `&mut` of one element counts as a borrow of the whole tensor" };
const isElementLent = ({ kind, place }: Action): boolean =>
  kind === "lendMutably" && place.path.at(-1)?.whole.kind === "tensor";

function wayOut({ path, type }: Place): string {
  const step = path.find(({ kind }) => kind === "element" || kind === "payload");
  if (step?.whole.kind === "tensor") return "work on a copy of the element, and assign that at the loop's counter";
  if (step && step.whole.kind !== "vector")
    return "write to a tensor that is reached by fields and borrows only; one in a `vec` or a union can be borrowed `&mut` before the loop";
  return isScalar(type) && !step
    ? "touch it only as `x += e`, or declare it inside the loop"
    : "declare it inside the loop, or write each iteration's result to a tensor at the loop's counter";
}

/** The tensor whose elements an action touches, if only fields and borrows lead to it. */
function tensorOf(action: Action): Place | undefined {
  const { place, op, kind } = action;
  const last = place.path.at(-1);

  const isElement = last?.kind === "element" && last.whole.kind === "tensor" && kind !== "lendMutably";
  const tensor = isElement
    ? placeOf(last.op.operands[0])
    : isFill(action) || op.name === "nadyaCore.load_lanes" || op.name === "nadyaCore.read"
      ? place
      : undefined;
  return tensor?.type.kind === "tensor" && tensor.path.every(({ kind }) => kind === "field" || kind === "access")
    ? tensor
    : undefined;
}

/** The first access that does not have the counter on an axis where all before it do. */
function strayAccess(change: Action, others: readonly Action[], loop: Operation): Action | undefined {
  let axes: number[] | undefined;
  for (const action of [change, ...others]) {
    if (action.op.name === "nadyaCore.dim" || action.op.name === "nadyaCore.prefetch") continue;
    for (const indices of tensorOf(action) ? indicesOf(action) : [[]]) {
      const own = indices.flatMap((index, axis) => (index && isCounter(index, loop) ? [axis] : []));
      axes = own.filter((axis) => axes?.includes(axis) ?? true);
      if (axes.length === 0) return action;
    }
  }
  return undefined;
}

/** For each access that an action makes: its index on each axis, where that is one index and no range. */
function indicesOf({ place, op }: Action): (Value | undefined)[][] {
  const last = place.path.at(-1);
  if (last?.kind === "element") return [last.op.operands.slice(1)];
  const rank = rankOf(place.type);
  if (op.name === "nadyaCore.read") {
    return op.result.users
      .filter((user) => user.name !== "nadyaCore.dim")
      .map((user) => (user.name === "tensor.extract" ? user.operands.slice(1) : []));
  }
  if (isIndexing(op)) return [op.operands.slice(-rank, -1)];
  const extents = op.operands[1].definedBy("tensor.generate")?.operands ?? [];
  return [extents.map((extent, axis) => (constantOf(extent) === 1n ? op.operands[2 + axis] : undefined))];
}

/**
 * Whether an index has the counter's value, through other names and casts. One-to-one is not enough: one iteration's
 * `cast<u8>(i)` may be another's `cast<u16>(i)`.
 */
function isCounter(index: Value, loop: Operation): boolean {
  const [body] = loop.blocks;
  const top = body.first?.name === "scf.execute_region" ? body.first.blocks[0] : body;
  const counter = Affine.of(new Variable(Infinity));
  let type: Type = INDEX;
  const form = formOf(index, {
    named: (value, read) => {
      const { op } = value;
      const isCounterVariable = op?.name === "nadyaCore.push" && op.string("origin") === "counter";
      if (isCounterVariable ? op.block === top : value === body.args[0]) {
        type = contentType(value.type);
        return counter;
      }
      const isRenamed = op?.name === "nadyaCore.copy" || (op?.name === "nadyaCore.push" && !op.has("mut"));
      return isRenamed && !isCounterVariable && isDefinedIn(value, loop) ? read(op.operands[0]) : undefined;
    },
    widens: (narrow, source, withoutSign) => {
      const room = bitWidth(source.type) - bitWidth(type);
      return narrow.key === counter.key && room >= 0 && (isUnsigned(type) ? withoutSign || room > 0 : !withoutSign);
    },
  });
  return form?.key === counter.key;
}

/** The one op that uses an op's result, leaving aside changes of sign. */
function soleUser(op: Operation): Operation | undefined {
  const user = op.results[0]?.users.length === 1 ? op.result.users[0] : undefined;
  return user?.name === "nadyaCore.reinterpret" ? soleUser(user) : user;
}

/** The assignment that stores a copied number plus something back where it came from. */
function storeOfSum(copy: Operation): Operation | undefined {
  const sum = copy.name === "nadyaCore.copy" ? soleUser(copy) : undefined;
  const store = sum?.name === "arith.addi" || sum?.name === "arith.addf" ? soleUser(sum) : undefined;
  return store?.name === "nadyaCore.assign" && store.block === copy.block && store.operands[0] === copy.operands[0]
    ? store
    : undefined;
}

/** Whether the action is the read or the write of an `x += e` on a number. */
function isAddition({ place, operand, op }: Action): boolean {
  if (!isScalar(place.type) || place.path.some(({ kind }) => kind === "element" || kind === "payload")) return false;
  return storeOfSum(op) !== undefined || operand.users.filter((user) => storeOfSum(user) === op).length === 1;
}
