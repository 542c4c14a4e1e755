// How the range of a parallel loop is cut. The pieces do not depend on the number of threads, so no result does.
import type { Builder } from "../ir/builder.ts";
import type { Value } from "../ir/graph.ts";

export const MAX_PIECES = 256;

/** What `nadyaCore.piece_start` computes. The first pieces are one longer than the others. */
export function pieceStart(piece: bigint, start: bigint, end: bigint): bigint {
  const trips = end > start ? end - start : 0n;
  const [length, longer] = [trips / BigInt(MAX_PIECES), trips % BigInt(MAX_PIECES)];
  return BigInt.asIntN(64, start + piece * length + (piece < longer ? piece : longer));
}

export function countPieces(b: Builder, start: Value, end: Value): Value {
  const trips = b.value("arith.subi", [b.value("arith.maxsi", [start, end]), start]);
  return b.value("arith.minui", [trips, b.constant(MAX_PIECES)]);
}

export const boundsOfPiece = (b: Builder, piece: Value, start: Value, end: Value): Value[] =>
  [piece, b.value("arith.addi", [piece, b.constant(1)])].map((number) =>
    b.value("nadyaCore.piece_start", [number, start, end]),
  );
