// A random program is a list of statements, its functions among them, from which any can be taken out.
//
// A statement is `{ pieces, blocks, declares, fallback, features }`: its text lies around its blocks, `fallback` is
// what stands in for one that cannot just go, and `features` are for the census.
// Names are unique, and `#` in a name stands for the program's number.
import { readFileSync } from "node:fs";

export const PRELUDE = ["prelude.ndy", "numeric/prelude.ndy"]
  .map((name) => readFileSync(new URL(name, import.meta.url), "utf8"))
  .join("\n");

export const statement = (pieces, blocks = [], more = {}) => ({ pieces: [pieces].flat(), blocks, ...more });

export const statementsOf = (block) => block.flatMap((each) => [each, ...each.blocks.flatMap(statementsOf)]);

/** Without those statements, and without any that names what they declare. */
export function without(program, unwanted) {
  const gone = new Set();
  const keep = (block) =>
    block.flatMap((each) => {
      const names = each.pieces.join(" ").match(/\b[a-z]+\d+\b/g) ?? [];
      if (!unwanted.has(each) && !names.some((name) => gone.has(name)))
        return [{ ...each, blocks: each.blocks.map(keep) }];
      for (const name of each.declares ?? []) gone.add(name);
      return each.fallback ? [statement(each.fallback, [], { isNeeded: true })] : [];
    });
  return keep(program);
}

/** Each line, with the statement that must go if the line is refused. */
function linesOf(block, translate, indent = "", parent = undefined) {
  return block.flatMap((each) =>
    each.pieces.flatMap((piece, index) => [
      ...piece.split("\n").map((text) => ({
        text: indent + translate(text, each, index === each.blocks.length),
        blame: each.isNeeded ? parent : each,
      })),
      ...linesOf(each.blocks[index] ?? [], translate, `${indent}  `, each),
    ]),
  );
}

/** Many programs as one file. `origins` has, by line number, the program's number and the statement to blame. */
export function layOut(programs, prelude = PRELUDE, translate = (text) => text) {
  const lines = prelude.split("\n");
  const origins = [];
  programs.forEach((program, number) => {
    for (const { text, blame } of linesOf(program, translate))
      origins[lines.push(text.replaceAll("#", `_${number}`))] = { number, blame };
  });
  return { text: `${lines.join("\n")}\n`, origins };
}

export const SEEDS = 4;

/** The numbers of all runs: each is one program with one seed. */
export const runsOf = (programs) => Array.from({ length: programs.length * SEEDS }, (_, run) => run);

/**
 * Does the runs that its arguments name, or else `usual`. The optimiser cannot know a seed, and the `vec` keeps the
 * programs from being inlined.
 */
export function runnable(programs, usual = runsOf(programs)) {
  return `${layOut(programs).text}let programs = [${programs.map((_, number) => `run_${number}`).join(", ")}]
for(word in (if(len(args()) > 0) { args() } else { split("${usual.join(" ")}", " ") })) {
  let run = parse<i32>(word).unwrap()
  print("==")
  programs[run / ${SEEDS}](run % ${SEEDS})
}
`;
}
