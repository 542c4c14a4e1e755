// check-races: the iterations of a parallel loop do not touch what another one writes.
//
//   cf.cond_br %more, ^body, ^exit {nadyaCore.parallel}
//   ^body:  %0 = nadyaCore.element %t, %c0
//           nadyaCore.assign %0, %1      // data-race: every iteration writes t[0]
//
// Outer places may be read, tensors written at the loop's own counter, and numbers added to. It changes nothing.
import { ControlFlow } from "../../dialect/cfg.ts";
import type { Block, Operation, Value } from "../../dialect/ir.ts";
import { MARK } from "../../dialect/module.ts";
import { constantOf } from "../../dialect/scalars.ts";
import { bitWidth, isScalar, isUnsigned, rankOf } from "../../dialect/types.ts";
import { type CountedLoop, countedLoop, loopWithExits, opsOfBlocks, outerBlock } from "../analysis/loops.ts";
import { type Action, actionsOf, isChange, overlaps, type Place, placeOf } from "../analysis/places.ts";
import { eachFunction, type Pass, type PassContext } from "../pass.ts";
import { describePlace } from "./names.ts";

export const checkRaces: Pass = {
  name: "check-races",
  summary: "Refuses parallel loops whose iterations could race.",
  isCheck: true,
  run: eachFunction((func, context) => {
    if (!func.blocks.some((block) => block.terminator.has(MARK.parallel))) return;
    const flow = new ControlFlow(func);
    flow.blocks.forEach(({ terminator }, number) => {
      if (!terminator.has(MARK.parallel)) return;
      const loop = countedLoop(flow, number);
      if (loop) checkLoop(loop, loopWithExits(flow, loop), context);
      else
        context.diagnostics.error(
          "invalid-ir",
          terminator.loc,
          "a parallel loop must count up by one, and carry nothing else",
        );
    });
  }),
};

function checkLoop(loop: CountedLoop, blocks: readonly Block[], { module, diagnostics }: PassContext): void {
  const inside = new Set(blocks);
  const inLoop = { message: "the iterations of this loop run at the same time", loc: loop.test.loc };
  for (const { terminator } of blocks.slice(1)) {
    if (terminator.name !== "func.return" && terminator.successors.every((next) => inside.has(next))) continue;
    diagnostics.error(
      "data-race",
      terminator.loc,
      `cannot ${terminator.name === "func.return" ? "return" : "break"} out of a parallel loop`,
      {
        notes: [inLoop],
        help: "use `continue`, and count or record what was found",
      },
    );
  }

  const actions = opsOfBlocks(blocks)
    .flatMap((op) => actionsOf(op, module.facts))
    .filter(({ kind, place }) => kind !== "end" && !inside.has(outerBlock(place.root)));
  const settled: Place[] = [];
  for (const change of actions.filter(isChange)) {
    const tensor = tensorOf(change);
    const shared = tensor ?? change.place;
    if (settled.some((place) => overlaps(place, shared))) continue;
    settled.push(shared);
    const others = actions.filter(({ place }) => overlaps(place, shared));
    const culprit = tensor
      ? strayAccess(change, others, loop, inside)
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
function tensorOf({ place, op, kind }: Action): Place | undefined {
  const last = place.path.at(-1);
  const isLanes = op.name === "nadyaCore.store_lanes" || op.name === "nadyaCore.load_lanes";
  const isElement = last?.kind === "element" && last.whole.kind === "tensor" && kind !== "lendMutably";
  const tensor = isElement
    ? placeOf(last.op.operands[0])
    : isLanes || op.name === "nadyaCore.store_slice" || op.name === "nadyaCore.read"
      ? place
      : undefined;
  return tensor?.type.kind === "tensor" && tensor.path.every(({ kind }) => kind === "field" || kind === "access")
    ? tensor
    : undefined;
}

/** The first access that does not have the counter on an axis where all before it do. */
function strayAccess(
  change: Action,
  others: readonly Action[],
  loop: CountedLoop,
  inside: ReadonlySet<Block>,
): Action | undefined {
  let axes: number[] | undefined;
  for (const action of [change, ...others]) {
    if (action.op.name === "nadyaCore.dim" || action.op.name === "nadyaCore.prefetch") continue;
    for (const indices of tensorOf(action) ? indicesOf(action) : [[]]) {
      const own = indices.flatMap((index, axis) => (index && readingAsCounter(index, loop, inside) ? [axis] : []));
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
  if (op.name !== "nadyaCore.store_slice") return [op.operands.slice(-rank, -1)];
  const extents = op.operands[1].definedBy("tensor.generate")?.operands ?? [];
  return [extents.map((extent, axis) => (constantOf(extent) === 1n ? op.operands[2 + axis] : undefined))];
}

/** How a value's bits must be read to give the loop's counter; nothing if neither way is sure to. */
type Reading = "signed" | "unsigned" | "either" | undefined;

/**
 * Follows the counter through other names and through casts that keep its value. One-to-one is not enough: one
 * iteration's `cast<u8>(i)` may be another's `cast<u16>(i)`.
 */
function readingAsCounter(value: Value, loop: CountedLoop, inside: ReadonlySet<Block>): Reading {
  const { op } = value;
  if (value === loop.counter) return "signed";
  if (!op || !inside.has(outerBlock(value))) return undefined;
  const [source] = op.operands;
  const ofSource = (): Reading => readingAsCounter(source, loop, inside);
  switch (op.name) {
    case "nadyaCore.push":
      if (op.string("origin") !== "counter") return op.has("mut") ? undefined : ofSource();
      if (op.block !== loop.test.successors[0]) return undefined;
      return isUnsigned(source.type) ? "unsigned" : "signed";
    case "nadyaCore.copy":
    case "nadyaCore.reinterpret":
      return ofSource();
    case "arith.extsi":
    case "arith.extui":
    case "arith.index_cast":
    case "arith.index_castui": {
      const growth = bitWidth(value.type) - bitWidth(source.type);
      const reading = growth < 0 ? undefined : ofSource();
      if (growth === 0 || !reading) return reading;
      if (op.name.endsWith("ui")) return reading === "signed" ? undefined : "either";
      return reading === "unsigned" ? undefined : reading;
    }
    default:
      return undefined;
  }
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
