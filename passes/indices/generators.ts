// How the body of a `tensor.generate` reads other tensors.
import { type Block, type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";

export const isExtract = (op: Operation): boolean => op.is.extracts;

export const bodyOf = (generate: Operation): Block => generate.blocks[0];

export const extractsOf = (generate: Operation): Operation[] => bodyOf(generate).ops().filter(isExtract);

/** The index as it is where nothing is broadcast. */
export function usualIndex(index: Value): Value {
  const { op } = index;
  const isBroadcast = op?.has(MARK.likely) && constantOf(op.operands[2]) === 0n && op.operands[0].block !== op.block;
  return isBroadcast ? usualIndex((op as Operation).operands[1]) : index;
}

/** The conditions under which an extract's indices are the usual ones. Equal shapes do not imply them: a slice may be broadcast. */
export function usualConditions(extract: Operation): Value[] {
  const along = (index: Value): Value[] =>
    usualIndex(index) === index
      ? []
      : [(index.op as Operation).operands[0], ...along((index.op as Operation).operands[1])];
  return extract.operands.slice(1).flatMap(along);
}

/** Whether an extract reads its tensor at the very index that the body is computing, where nothing is broadcast. */
export function isAligned(extract: Operation): boolean {
  const { args } = extract.block as Block;
  const indices = extract.operands.slice(1);
  return (
    extract.name === "tensor.extract" &&
    indices.length === args.length &&
    indices.every((index, axis) => usualIndex(index) === args[axis])
  );
}

/** Whether the body only computes: it cannot panic, call or write. */
export function isPureBody(generate: Operation): boolean {
  const isPlainLoad = (op: Operation): boolean => op.name === "nadyaCore.dim" && op.operands[0].type.kind === "tensor";
  return bodyOf(generate)
    .ops()
    .every(
      (op) =>
        (op.definition.effect === "none" && op.results[0]?.type.kind !== "lvalue") || op.is.extracts || isPlainLoad(op),
    );
}

/** The tensors from outside that the body reads. */
export function sourcesOf(generate: Operation): Value[] {
  const body = bodyOf(generate);
  return [
    ...new Set(
      body.ops().flatMap((op) => op.operands.filter(({ type, block }) => type.kind === "tensor" && block !== body)),
    ),
  ];
}

/** The tensors that an op reads: as operands, in its body, and in the body of a fused operand. */
export function tensorsReadBy(op: Operation): Value[] {
  return [op, ...opsWithin(op)]
    .flatMap(({ operands }) => operands.filter(({ type }) => type.kind === "tensor"))
    .flatMap((tensor) => (tensor.op?.has(MARK.fused) ? [tensor, ...tensorsReadBy(tensor.op)] : [tensor]));
}

/** One generate of a loop. It is stored, perhaps in the storage of a tensor that is dropped, or it is fused and folded. */
export interface Member {
  readonly generate: Operation;
  readonly recycled?: Operation;
  readonly reduction?: Operation;
  /** The last of its ops. */
  readonly end: Operation;
}

export const resultOf = ({ generate, reduction }: Member): Value => (reduction ?? generate).result;

/** Whether a reduction is `argmax` or `argmin`. */
export const findsPosition = (reduction: Operation): boolean => reduction.string("kind").startsWith("arg");

export const isWholeFold = (op: Operation): boolean =>
  op.name === "nadyaCore.reduce" && op.result.type.kind !== "tensor" && !findsPosition(op);

export function memberAt(generate: Operation): Member | undefined {
  const { name, next } = generate;
  if (name !== "tensor.generate" || !next) return undefined;
  if (!generate.has(MARK.fused))
    return next.has("recycle") ? { generate, recycled: next, end: next } : { generate, end: generate };
  const end = next.next as Operation;
  const isFolded = isWholeFold(next) && [next, end].every(({ operands }) => operands[0] === generate.result);
  return isFolded && end.name === "nadyaCore.drop" ? { generate, reduction: next, end } : undefined;
}

/** The run of joined generates that starts at `first`. */
export function membersFrom(first: Operation): Member[] {
  const members: Member[] = [];
  for (let member = memberAt(first); member; ) {
    members.push(member);
    const next = member.end.next as Operation;
    member = next.has(MARK.joined) ? memberAt(next) : undefined;
  }
  return members;
}

/** Generates that share a loop, and the drops of those that nothing reads after it, which need no storage. */
export interface Run {
  readonly members: readonly Member[];
  readonly unneeded: readonly Operation[];
}

/** The run that starts at an op, unless that is a fused generate that runs in its consumer's loop. */
export function runAt(first: Operation): Run | undefined {
  const members = membersFrom(first);
  if (members.length < (first.has(MARK.fused) ? 2 : 1)) return undefined;
  const generates = members.map(({ generate }) => generate);
  const unneeded = generates.flatMap(({ result }) => {
    const [user, other] = result.users.filter(({ parent }) => !generates.includes(parent as Operation));
    const isPlainDrop = user?.name === "nadyaCore.drop" && !user.has("recycle") && !user.has("spare");
    return isPlainDrop && !other ? [user] : [];
  });
  return { members, unneeded };
}
