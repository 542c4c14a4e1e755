// Register tiles and vectors. A loop is cut into blocks, and the loop through one block sinks to each assignment.
//
//   for i { A;  for k { B } }   =>   blocks i { A(i) … A(i+3);  for k { B(i) … B(i+3) } }
//
// There it is written out, which is unroll-and-jam, or becomes vectors. Each step down is a distribution or an
// interchange, with its own check. What cannot sink stays an ordinary loop through the block.
import { Affine, Variable } from "../../indices/affine.ts";
import { allOf, atomsOf, given } from "../../indices/conditions.ts";
import {
  accessesIn,
  accessesOf,
  attempt,
  comesLater,
  type Dependence,
  findDependence,
  Refusal,
  refuseIf,
} from "../nest/dependences.ts";
import { asReduction, hasVectorForm } from "../nest/operations.ts";
import {
  type Assignment,
  allSteps,
  assignment,
  type Blocks,
  Cell,
  type Computation,
  factsIn,
  guarded,
  holds,
  holdsLoops,
  inside,
  type Loop,
  partsOf,
  type Rewrite,
  rangeFacts,
  roomFacts,
  type Step,
  Storage,
  scoped,
  substitute,
} from "../nest/tree.ts";
import { distribute, opened } from "./distribute.ts";
import { interchange } from "./interchange.ts";
import { split } from "./split.ts";

export interface Tile {
  readonly size: number;
  /** 1 to write the iterations out. */
  readonly lanes: number;
  readonly descends?: boolean;
  /** Whether reductions that may be reordered get partial results of their own. */
  readonly reorders?: boolean;
}

/** Refuses unless the assignment of `origin` is reached. */
export function block(loop: Loop, tile: Tile, origin: object, facts: readonly Affine[]): readonly Step[] {
  const { counter, loc } = loop;
  refuseIf(
    allSteps(loop.body).some(
      (step) =>
        step.kind === "scope" && step.locals.some(({ extents }) => extents.some((extent) => extent.has(counter))),
    ),
  );
  const [start, offset] = [new Variable(counter.limit), new Variable(tile.size)];
  // A scalar remainder of a vector loop around other loops would cost as much as many blocks.
  const done = tile.lanes > 1 && holdsLoops(loop.body) ? new Variable(tile.size) : undefined;
  const rest = done
    ? []
    : [{ ...loop, lower: [Affine.of(start)], isParallel: false, isRemainder: !holdsLoops(loop.body) }];
  const blocks: Blocks = { ...loop, kind: "blocks", counter: start, size: tile.size, done, rest, body: [] };
  const through: Loop = {
    kind: "loop",
    counter: offset,
    lower: [Affine.of(0), ...(done ? [Affine.of(done)] : [])],
    upper: [Affine.of(tile.size)],
    body: substitute(loop.body, counter, Affine.of(start).plus(offset)),
    loc,
    isRemainder: true,
  };
  const sinker = new Sinker(tile, origin);
  const body = sinker.sink(through, [...facts, ...factsIn(blocks)]);
  refuseIf(!sinker.hasArrived && (sinker.obstacle ?? true));
  const fits = done ? given(facts, allOf(roomFacts(loop, tile.size))) : allOf([]);
  return guarded(
    fits,
    [{ ...blocks, body }],
    mapLoops([loop], (short) => ({ ...short, isRemainder: true })),
  );
}

const mapLoops = (steps: readonly Step[], change: (loop: Loop) => Loop): Step[] =>
  steps.map((step) => {
    const whole = inside(step, [], (child) => mapLoops([child], change));
    return whole.kind === "loop" ? change(whole) : whole;
  });

/** Marks loops as not worth more code. */
export const asRemainder = (steps: readonly Step[]): Step[] =>
  mapLoops(steps, (loop) => ({ ...loop, isRemainder: true }));

class Sinker {
  hasArrived = false;
  obstacle: Dependence | undefined;

  constructor(
    private readonly tile: Tile,
    private readonly origin: object,
  ) {}

  sink(through: Loop, facts: readonly Affine[]): readonly Step[] {
    const isVector = this.tile.lanes > 1;
    const known = [...facts, ...rangeFacts(through)];
    const { locals, steps } = opened(through.body);
    const prepared = steps
      .flatMap((step) => (isVector ? withoutBranches(step) : [step]))
      .flatMap((step) => (step.kind === "loop" ? this.squared(step, through, known) : [step]));
    const parts = distribute({ ...through, body: scoped(locals, prepared) }, facts);
    this.obstacle ??= parts.obstacle;
    const sunk = parts.loops.flatMap((part) => {
      const result = attempt(() => this.sinkPart(part, facts));
      if (!(result instanceof Refusal)) return result;
      if (holds(part.body, this.origin)) this.obstacle ??= result.dependence;
      return asRemainder([part]);
    });
    return scoped(parts.locals, sunk);
  }

  private sinkPart(part: Loop, facts: readonly Affine[]): readonly Step[] {
    const { counter, body } = part;
    const [step] = body;
    const { lanes } = this.tile;
    const isSingle = body.length === 1;
    if (
      isSingle &&
      step.kind === "guard" &&
      !(step.condition instanceof Cell) &&
      !atomsOf(step.condition).some((atom) => atom.has(counter))
    ) {
      const [yes, no] = [step.body, step.rest].map((arm, at) =>
        arm.length > 0 ? this.sink({ ...part, body: arm }, [...facts, ...factsIn(step, at === 1)]) : [],
      );
      return guarded(step.condition, yes, no);
    }
    // Copies are written out around vectors, and vectors go inside copies.
    if (isSingle && step.kind === "loop" && (!step.lanes || lanes > 1)) {
      refuseIf(rangeFacts(step).some((fact) => fact.has(counter)));
      const outer = interchange(part, facts);
      return [{ ...outer, body: this.sink(outer.body[0] as Loop, [...facts, ...rangeFacts(outer)]) }];
    }
    if (lanes > 1) {
      refuseIf(!isSingle || step.kind !== "assignment" || !isVectorForm(step, counter));
      const accesses = accessesIn(part);
      // All lanes are read before any is written.
      refuseIf(
        findDependence(
          facts,
          accesses.filter(({ writes }) => writes),
          accesses,
          [comesLater(counter)],
        ),
      );
    }
    refuseIf(holdsLoops(body));
    this.hasArrived ||= holds(body, this.origin);
    return [{ ...part, lanes, descends: this.tile.descends }];
  }

  /** Splits an inner range that moves with the block's counter into the part that all iterations share, and the corners. */
  private squared(loop: Loop, through: Loop, facts: readonly Affine[]): readonly Step[] {
    const { counter } = through;
    const isMoving = (bound: Affine): boolean => bound.has(counter);
    const extreme = (bound: Affine, sign: number): Affine =>
      bound.with(counter, bound.factorOf(counter) * sign > 0 ? this.tile.size - 1 : 0);
    const [low, high] = [loop.lower.find(isMoving), loop.upper.find(isMoving)];
    if (!(low ?? high) || loop.isRemainder) return [loop];
    const [before, after] = split(loop, low ? extreme(low, 1) : extreme(high as Affine, -1), facts);
    const shared = (low ? after : before).flatMap((part) => {
      const inner = this.squared(part, through, facts);
      const isSquare = inner.length === 1 && inner[0] === part;
      return (isSquare && this.tile.reorders && withPartialResult(part, facts)) || inner;
    });
    return low ? [...asRemainder(before), ...shared] : [...shared, ...asRemainder(after)];
  }
}

const isVectorForm = ({ target, value }: Assignment, counter: Variable): boolean =>
  target.has(counter) && [...partsOf([value])].every((part) => part.kind !== "op" || hasVectorForm(part));

/** `if(c) { x <- y }` => `x <- if(c) y else x`. The nest's test has shown that both arms are in bounds. */
function withoutBranches(step: Step): readonly Step[] {
  if (step.kind !== "guard" || !(step.condition instanceof Cell) || holdsLoops([step])) return [step];
  const flag = step.condition;
  const under = (isTaken: boolean): Rewrite => {
    const rewrite: Rewrite = (inner) => {
      if (inner.kind !== "assignment") return [inside(inner, [], rewrite)];
      const { target, value } = inner;
      const operands = isTaken ? [flag, value, target] : [flag, target, value];
      return [
        {
          ...inner,
          value: { kind: "op", name: "arith.select", attributes: {}, operands, type: target.type, loc: flag.loc },
        },
      ];
    };
    return rewrite;
  };
  const flat: Rewrite = (inner) => (inner.kind === "scope" ? [inside(inner, [], flat)] : withoutBranches(inner));
  return [step.body, step.rest].flatMap((arm, at) =>
    arm.flatMap((inner) => flat(inner, [])).flatMap((inner) => under(at === 0)(inner, [])),
  );
}

/** `for k { x += f(k) }` => `p <- 0;  for k { p += f(k) };  x += p`, whose loop no longer waits for `x`. */
function withPartialResult(loop: Loop, facts: readonly Affine[]): readonly Step[] | undefined {
  const [step, other] = loop.body;
  if (step.kind !== "assignment" || other || step.target.has(loop.counter)) return undefined;
  const { target, value } = step;
  const reduction = asReduction(step);
  if (!reduction || !target.storage.place) return undefined;
  const { op, term, identity } = reduction;
  const partial = new Cell(new Storage(target.type, []), [], target.loc);
  const gather: Loop = {
    ...loop,
    body: [{ ...step, target: partial, value: { ...(value as Computation), operands: [partial, term] } }],
  };
  const combine = assignment(target, { ...op, operands: [target, partial] });
  if (findDependence(facts, accessesOf([assignment(target, target)]), accessesOf([gather]), [])) return undefined;
  return scoped(
    [partial.storage],
    [
      assignment(partial, { kind: "number", number: identity, type: target.type }),
      gather,
      ...guarded(given(facts, allOf(roomFacts(loop))), [combine]),
    ],
  );
}
