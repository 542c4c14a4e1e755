// Where branches meet, a small union arrives as its tag and its words, and not as one struct.
//
// LLVM cannot see through a merge of structs. It would then test a tag that each branch has just set, as in every `?`
// and in every turn of an iterator, and could make no vector code of such a loop.

import { Builder } from "../../../dialect/ir/builder.ts";
import { Block, type Operation, statementsWithin, type Value } from "../../../dialect/ir/graph.ts";
import type { Type } from "../../../dialect/ir/types.ts";
import type { Emitter } from "./emitter.ts";

const MAX_WORDS = 8;

const partsOf = (type: Type): readonly Type[] | undefined =>
  type.kind === "llvmStruct"
    ? type.parts
    : type.kind === "llvmArray"
      ? Array(Math.min(type.length, MAX_WORDS + 1)).fill(type.element)
      : undefined;

const wordsOf = (type: Type): Type[] => partsOf(type)?.flatMap(wordsOf) ?? [type];

const holdsArray = (type: Type): boolean => type.kind === "llvmArray" || (partsOf(type)?.some(holdsArray) ?? false);

const isSplit = ({ type }: Value): boolean => holdsArray(type) && wordsOf(type).length <= MAX_WORDS;

export function splitMerges(e: Emitter): void {
  const { func } = e;
  joinReturns(e, func);
  const takeApart = (value: Value): Value[] =>
    partsOf(value.type)?.flatMap((_, index) => takeApart(e.part(value, index))) ?? [value];
  // LLVM would sink the stores of several branches into one, of a merged struct.
  const storeApart = (value: Value, address: Value): void => {
    const parts = partsOf(value.type);
    if (!parts) e.create("llvm.store", [value, address]);
    parts?.forEach((part, index) => {
      const isArray = value.type.kind === "llvmArray";
      storeApart(e.part(value, index), isArray ? e.offset(address, part, index) : e.member(address, value.type, index));
    });
  };
  for (const op of statementsWithin(func).filter(
    ({ name, operands }) => name === "llvm.store" && isSplit(operands[0]),
  )) {
    e.moveBefore(op);
    storeApart(op.operands[0], op.operands[1]);
    op.erase();
  }
  for (const { terminator } of func.blocks) {
    const first = terminator.successorOffset(0);
    if (!terminator.operands.slice(first).some(isSplit)) continue;
    e.moveBefore(terminator);
    terminator.setOperands(
      terminator.operands.flatMap((value, at) => (at >= first && isSplit(value) ? takeApart(value) : value)),
    );
  }
  for (const block of func.blocks.slice(1).filter(({ args }) => args.some(isSplit))) {
    e.moveBefore(block.first as Operation);
    const gather = (type: Type): Value => {
      const parts = partsOf(type);
      return parts ? e.struct(type, parts.map(gather)) : block.addArgument(type);
    };
    for (const arg of block.args.splice(0))
      arg.replaceAllUsesWith(isSplit(arg) ? gather(arg.type) : block.addArgument(arg.type));
  }
}

/** LLVM would join them too, in a merge of structs. One right after a call stays, since that may be a tail call. */
function joinReturns(e: Emitter, func: Operation): void {
  const returns = func.blocks
    .map(({ terminator }) => terminator)
    .filter(
      ({ name, operands, previous }) =>
        name === "llvm.return" && operands.some(isSplit) && previous?.name !== "llvm.call",
    );
  if (returns.length < 2) return;
  const exit = new Block([returns[0].operands[0].type]);
  e.enter(exit);
  e.loc = returns[0].loc;
  e.create("llvm.return", exit.args);
  for (const op of returns) {
    Builder.before(e.module, op).create("llvm.br", op.operands).successors = [exit];
    op.erase();
  }
}
