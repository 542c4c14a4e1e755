// Packing: what a block of vectors reads again and again is first copied into a panel, in the order of reading.
//
//   blocks j { for i { for k { … b[k, j + lanes] } } }
//     =>   blocks j { for k { panel[k, lanes] <- b[k, j + lanes] };  for i { for k { … panel[k, lanes] } } }
//
// It is legal if the block writes none of those elements. The copy reads just what the loops would have.
import { Affine } from "../../indices/affine.ts";
import { allOf, given } from "../../indices/conditions.ts";
import { project } from "../../indices/facts.ts";
import { type Access, accessesOf, attempt, findDependence, Refusal, refuseIf } from "../nest/dependences.ts";
import {
  assignment,
  type Blocks,
  Cell,
  factsIn,
  guarded,
  holds,
  inside,
  type Loop,
  mapLeaves,
  type Rewrite,
  type Step,
  Storage,
  scoped,
} from "../nest/tree.ts";
import { boundedBy } from "./interchange.ts";
import { trimmed } from "./split.ts";

export function pack(blocks: Blocks, origins: readonly object[], facts: readonly Affine[]): readonly Step[] {
  const known = [...facts, ...factsIn(blocks)];
  const accesses = accessesOf(blocks.body);
  const writes = accesses.filter((access) => access.writes);
  const copies: Step[] = [];
  const panels: Storage[] = [];
  const moved = new Map<Step, Map<string, Cell>>();
  for (const read of accesses) {
    const vector = read.path.at(-1) as Loop | undefined;
    if (read.writes || !read.cell.storage.place || !vector?.lanes || !origins.some((origin) => holds([vector], origin)))
      continue;
    const made = findDependence(known, writes, [read], []) ? undefined : attempt(() => panelFor(read, known));
    if (!made || made instanceof Refusal) continue;
    copies.push(...made.copy);
    panels.push(made.cell.storage);
    moved.set(vector, (moved.get(vector) ?? new Map()).set(read.cell.key, made.cell));
  }
  const redirect: Rewrite = (step) => {
    const cells = moved.get(step);
    return cells ? mapLeaves([step], (cell) => cells.get(cell.key) ?? cell) : [inside(step, [], redirect)];
  };
  const packed = [...copies, ...blocks.body.flatMap((step) => redirect(step, []))];
  return blocks.isParallel
    ? [{ ...blocks, body: scoped(panels, packed) }]
    : scoped(panels, [{ ...blocks, body: packed }]);
}

function panelFor({ cell, path, facts }: Access, known: readonly Affine[]): { copy: readonly Step[]; cell: Cell } {
  refuseIf(path.some(({ kind }) => kind !== "loop"));
  const vector = path.at(-1) as Loop;
  const loops = path.slice(0, -1) as Loop[];
  const [along, ...more] = loops.filter(({ counter }) => cell.has(counter));
  const repeats = loops.filter(({ counter }) => !cell.has(counter));
  refuseIf(!along || more.length > 0 || repeats.length === 0 || !cell.has(vector.counter));
  const axis = cell.indices.findIndex((index) => index.has(along.counter));
  refuseIf(cell.indices[axis].has(vector.counter));

  // With factors of 1, a projection has no point that the loops do not reach.
  let domain: readonly Affine[] = facts.filter((fact) => !fact.has(vector.counter));
  for (const { counter } of repeats.toReversed()) {
    refuseIf(domain.some((fact) => Math.abs(fact.factorOf(counter)) > 1));
    domain = project(domain, (variable) => variable !== counter) ?? [Affine.of(-1)];
  }
  refuseIf(domain.some((fact) => Math.abs(fact.factorOf(along.counter)) > 1));
  const panel = new Storage(cell.type, [cell.storage.extents[axis], vector.upper[0]]);
  const packed = new Cell(panel, [cell.indices[axis], Affine.of(vector.counter)], cell.loc);
  const row = { ...vector, body: [assignment(packed, cell)] };
  const copy = trimmed({ ...boundedBy(along, domain), isParallel: false, body: [row] }, known);
  return { copy: guarded(given(known, allOf(domain.filter((fact) => !fact.has(along.counter)))), copy), cell: packed };
}
