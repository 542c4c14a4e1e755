// Which tensor ops of a function share a loop, and where their results are stored.
//
// It is read off the order of the ops, and checks for itself that each choice is legal. So `fuse`, `place-tensors`
// and `join-loops` only put ops next to each other, and the IR means the same whatever they did.

import { isWithin, type Operation, opsWithin, statementsWithin, type Value } from "../../../dialect/ir/graph.ts";
import type { TypeFacts } from "../../../dialect/ir/type-facts.ts";
import { elementCount } from "../../../dialect/meaning/panics.ts";
import { constantOf } from "../../../dialect/meaning/scalars.ts";
import { isAligned, isPureBody, isWholeFold, sourcesOf } from "../../indices/generators.ts";
import { localLifespan } from "../../ownership/analysis/lifespans.ts";
import type { PassOptions } from "../../pass.ts";
import { Interference } from "../../values/interference.ts";
import { type Stream, streamOf } from "./streams.ts";

/** In elements. */
const MAX_IN_FRAME = 64n;
const MAX_JOINED = 8;

/** One generate of a loop. It is stored, perhaps in the storage of a tensor that is dropped, or it is folded. */
export interface Member {
  readonly generate: Operation;
  readonly recycled?: Operation;
  /** It reads what it overwrites out of step, and is small enough to be finished first. */
  readonly isStaged?: boolean;
  readonly reduction?: Operation;
  /** The last of its ops. */
  readonly end: Operation;
}

export const resultOf = ({ generate, reduction }: Member): Value => (reduction ?? generate).result;

/** Generates that share a loop, and the drops of those that nothing reads after it, which need no storage. */
export interface Run {
  readonly members: readonly Member[];
  readonly unneeded: readonly Operation[];
}

export const isViewed = (tensor: Value): boolean => tensor.users.some((user) => user.name === "nadyaCore.view");

/** Whether every use of a tensor in a generate's body is at the index being computed. */
const isReadInStep = (tensor: Value, generate: Operation): boolean =>
  tensor.users.every((user) => !isWithin(user, generate) || (user.parent === generate && isAligned(user)));

function isSmall(maker: Operation): boolean {
  if (maker.name === "nadyaCore.list") return !maker.has("values") && maker.operands.length <= MAX_IN_FRAME;
  const extents = maker.name === "tensor.generate" ? maker.operands.map(constantOf) : [undefined];
  return !extents.includes(undefined) && (elementCount(extents as bigint[]) ?? Infinity) <= MAX_IN_FRAME;
}

export class TensorPlan {
  readonly interference: Interference;
  /** The tensors that are in the frame, with each variable that holds one and each move of it. */
  private readonly inFrame = new Set<Value>();

  /** At level 0, each op has a loop and storage of its own. */
  constructor(
    private readonly func: Operation,
    facts: TypeFacts,
    private readonly options: Pick<PassOptions, "level" | "threads">,
  ) {
    this.interference = new Interference(facts);
    for (const op of options.level > 0 ? statementsWithin(func) : []) {
      if (op.name !== "nadyaCore.alloca" && (!isSmall(op) || this.streamOf(op))) continue;
      for (const member of localLifespan(op.result, facts)?.members ?? []) this.inFrame.add(member);
    }
  }

  isInFrame(tensor: Value): boolean {
    return this.inFrame.has(tensor);
  }

  streamOf(generate: Operation): Stream | undefined {
    return this.options.level > 0 ? streamOf(this.interference, generate) : undefined;
  }

  /** Whether a generate may build its result in the storage that an op frees. */
  mayRecycle(generate: Operation, drop: Operation): boolean {
    const [tensor] = drop.operands;
    return (
      this.options.level > 0 &&
      drop.name === "nadyaCore.drop" &&
      tensor.type === generate.result.type &&
      tensor !== generate.result &&
      !this.isInFrame(tensor) &&
      !this.isInFrame(generate.result) &&
      !isViewed(tensor) &&
      (isReadInStep(tensor, generate) || (isSmall(generate) && isPureBody(generate)))
    );
  }

  /** Nothing for another op, or for a generate that runs in a loop that cannot be shared. */
  memberAt(generate: Operation): Member | undefined {
    const { name, next } = generate;
    if (name !== "tensor.generate" || !next) return undefined;
    if (!this.streamOf(generate))
      return this.mayRecycle(generate, next)
        ? { generate, recycled: next, isStaged: !isReadInStep(next.operands[0], generate), end: next }
        : { generate, end: generate };
    const end = next.next as Operation;
    const isFolded = isWholeFold(next) && end.name === "nadyaCore.drop" && end.operands[0] === generate.result;
    return isFolded ? { generate, reduction: next, end } : undefined;
  }

  /** Whether a member may run in the loop of others, with nothing between them. The shapes are compared at run time. */
  mayJoin(members: readonly Member[], added: Member): boolean {
    const all = [...members, added];
    const [{ generate: first }, next] = [members[0], added.generate];
    // A reduction on all cores needs a loop of its own.
    const isJoinable = ({ generate, reduction }: Member): boolean =>
      !(reduction && this.options.threads === "all") && !this.isInFrame(generate.result) && isPureBody(generate);
    const differs = (extent: Value, axis: number): boolean =>
      [extent, first.operands[axis]].every((side) => constantOf(side) !== undefined) &&
      constantOf(extent) !== constantOf(first.operands[axis]);
    if (this.options.level === 0 || all.length > MAX_JOINED || !all.every(isJoinable)) return false;
    if (next.operands.length !== first.operands.length || next.operands.some(differs)) return false;
    const shared = members.flatMap(({ generate }) => [generate.result, ...sourcesOf(generate)]);
    const unready = members.flatMap(({ reduction }) => reduction?.result ?? []);
    const written = all.flatMap(({ generate, recycled }) => [generate.result, ...(recycled?.operands ?? [])]);
    return (
      sourcesOf(next).some((source) => shared.includes(source)) &&
      ![next, ...opsWithin(next)].some(({ operands }) => operands.some((operand) => unready.includes(operand))) &&
      written.every((tensor) => all.every(({ generate }) => isReadInStep(tensor, generate)))
    );
  }

  /** As many members as follow each other from an op on, and may share its loop. */
  membersFrom(first: Operation): Member[] {
    const members: Member[] = [];
    for (let member = this.memberAt(first); member; member = this.memberAt(member.end.next as Operation)) {
      if (members.length > 0 && !this.mayJoin(members, member)) break;
      members.push(member);
    }
    return members;
  }

  /** Each run by its first generate. A generate that only runs in its consumer's loop is in none. */
  runs(): Map<Operation, Run> {
    const groups: Member[][] = [];
    const taken = new Set<Operation>();
    for (const op of statementsWithin(this.func)) {
      const members = taken.has(op) ? [] : this.membersFrom(op);
      if (members.length < (members[0]?.reduction ? 2 : 1)) continue;
      groups.push(members);
      for (const { generate } of members) taken.add(generate);
    }
    const recycled = new Set(groups.flat().map((member) => member.recycled));
    const unneededIn = (generates: readonly Operation[]): Operation[] =>
      generates.flatMap(({ result }) => {
        const [user, other] = result.users.filter(({ parent }) => !generates.includes(parent as Operation));
        return user?.name === "nadyaCore.drop" && !other && !recycled.has(user) && !this.isInFrame(result)
          ? [user]
          : [];
      });
    return new Map(
      groups.map((members) => [
        members[0].generate,
        { members, unneeded: unneededIn(members.map(({ generate }) => generate)) },
      ]),
    );
  }
}
