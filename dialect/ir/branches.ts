// Turns structured control flow into branches: the reverse of `structure.ts`.
import { casesOf } from "../ops/control.ts";
import { typesOf } from "../ops/definition.ts";
import { Builder } from "./builder.ts";
import { tidyBlocks } from "./cfg.ts";
import { Block, blocksWithin, type Operation, type Region, type Value } from "./graph.ts";
import { NONE } from "./lists.ts";
import { MARK, type Module } from "./module.ts";
import { Cloner, compareIntegers } from "./rewrite.ts";

/** Leaves only `cf.br` and `cf.cond_br` among a function's statements. Counted loops keep their marks. */
export function lowerToBranches(module: Module, func: Operation): void {
  const region = func.region as Region;
  // Last op first, so that each split moves only the ops up to the split before.
  for (const block of region.blocks) {
    for (const op of block.ops().reverse()) {
      if (op.name === "cf.switch") lowerSwitch(module, op);
      else if (op.name.startsWith("scf.") && op.regions.length > 0) lowerStructured(module, op, region);
    }
  }
  cutAfterPanics(module, func);
}

function lowerStructured(module: Module, op: Operation, region: Region): void {
  const rest = region.append(new Block());
  while (op.next) {
    const { next } = op;
    next.detach();
    rest.insert(next);
  }
  const b = new Builder(module, op.block as Block, op.loc);
  const entries = op.regions.map(({ blocks }) => blocks[0] ?? rest);
  const ends = op.blocks.map(({ terminator }) => terminator).filter(({ name }) => name.startsWith("scf."));
  for (const block of op.blocks) region.append(block);
  const replaceEnd = (end: Operation, build: () => void): void => {
    b.moveBefore(end);
    if (end.loc.line === 0) b.loc = op.loc;
    build();
    end.erase();
  };
  const standFor = (entry: Block, values: readonly Value[]): void => {
    entry.args.splice(0).forEach((arg, index) => {
      arg.replaceAllUsesWith(values[index]);
    });
  };

  let results: readonly Value[];
  if (op.name === "scf.while") {
    const [test, end] = ends;
    b.branch(entries[0], op.operands);
    replaceEnd(end, () => b.branch(entries[0], end.operands));
    results = test.operands.slice(1);
    standFor(entries[1], results);
    replaceEnd(test, () => b.branchIf(test.operands[0], entries[1], rest));
  } else if (op.is.loop) {
    const [start, end, step, ...initial] = op.operands;
    const header = new Block(typesOf(entries[0].args));
    const [counter] = header.args;
    header.args.forEach((arg, index) => {
      arg.name = entries[0].args[index].name;
    });
    b.branch(header, [start, ...initial]);
    b.enter(header);
    const test = b.branchIf(compareIntegers(b, "slt", counter, end), entries[0], rest);
    test.attributes[MARK.loop] = true;
    if (op.name === "scf.parallel") test.attributes[MARK.parallel] = op.has(MARK.even) ? "even" : true;
    standFor(entries[0], header.args);
    replaceEnd(ends[0], () => {
      const back = b.branch(header, [b.value("arith.addi", [counter, step]), ...ends[0].operands]);
      if (op.has(MARK.hint)) back.attributes[MARK.hint] = op.attributes[MARK.hint];
    });
    results = header.args.slice(1);
  } else {
    if (op.name === "scf.if") b.branchIf(op.operands[0], entries[0], entries[1]);
    else branchByCase(b, op, (index) => b.branch(entries[index]));
    for (const end of ends) replaceEnd(end, () => b.branch(rest, end.operands));
    results = op.results.map(({ type }) => rest.addArgument(type));
  }
  op.regions = NONE;
  op.replaceWith(...results);
}

/** Tests the cases in turn. `go` ends a block for an exit's number, which is 0 for the default. */
function branchByCase(b: Builder, op: Operation, go: (index: number) => void): void {
  casesOf(op).forEach((value, index) => {
    const [taken, skipped] = [new Block(), new Block()];
    b.branchIf(compareIntegers(b, "eq", op.operands[0], b.constant(value, op.operands[0].type)), taken, skipped);
    b.enter(taken);
    go(index + 1);
    b.enter(skipped);
  });
  go(0);
}

function lowerSwitch(module: Module, op: Operation): void {
  const b = Builder.before(module, op);
  branchByCase(b, op, (index) => b.branch(op.successors[index], op.successorOperands(index)));
  op.erase();
}

/** Nothing runs after a panic, drops included. A region that must yield something yields blanks. */
export function cutAfterPanics(module: Module, func: Operation): void {
  for (const block of blocksWithin(func)) {
    let panic = block.first;
    while (panic && panic.name !== "nadyaCore.panic") panic = panic.next;
    if (!panic) continue;
    const end = block.terminator;
    const builder = Builder.after(module, panic);
    const last =
      block.region?.op.is.branching && !block.region.op.is.unknown
        ? builder.create("llvm.unreachable")
        : builder.insert(
            new Cloner()
              .bind(
                end.operands,
                end.operands.map(({ type }) => builder.value("nadyaCore.blank", [], undefined, type)),
              )
              .op(end),
          );
    while (block.last !== last) block.last?.erase();
  }
  tidyBlocks(func);
}
