// The words of the formats of structured control flow and of `cf.switch`.

import { denseAttr, elementsAttr } from "../ir/attributes.ts";
import type { Block, Value } from "../ir/graph.ts";
import { I64, INDEX, type Type } from "../ir/types.ts";
import { normalize } from "../meaning/scalars.ts";
import { casesOf } from "../ops/control.ts";
import type { OpName } from "../ops/table.ts";
import {
  type Directive,
  type Parsing,
  type Printing,
  parseTypes,
  SUCCESSOR,
  spellAll,
  takeOperands,
} from "./directives.ts";
import { parseFunctionType, parseResults, parseType } from "./parse-type.ts";
import { VALUE_NAME } from "./scanner.ts";

/** `%a = %x, %b = %y)`: the names of a region's arguments, and the operands that they start as. */
function parseAssignments(p: Parsing): { name: string; offset: number; value: Value }[] {
  return p.scanner.list(")", () => {
    const { offset } = p.scanner;
    const name = p.scanner.take(VALUE_NAME, "an argument's name");
    p.scanner.expect("=");
    const value = p.value();
    p.operands.push(value);
    return { name, offset, value };
  });
}

function declare(p: Parsing, assignments: ReturnType<typeof parseAssignments>, types: readonly Type[]): void {
  if (assignments.length !== types.length) p.scanner.fail(`${p.name} needs one type for each value that it carries`);
  assignments.forEach(({ name, offset }, index) => {
    p.argument(name, types[index], offset);
  });
  p.expectTypes(
    assignments.map(({ value }) => value),
    types,
  );
}

const printAssignments = (p: Printing, args: readonly Value[]): string =>
  args.map((arg) => `${p.name(arg)} = ${takeOperands(p, 1)}`).join(", ");

const endOf = (name: string): OpName => (name === "scf.parallel" ? "scf.reduce" : "scf.yield");

export const CONTROL_DIRECTIVES: Record<string, Directive> = {
  arrow: {
    print: (p) => (p.types.length > 0 ? `-> (${spellAll(p, p.types)})` : ""),
    parse: (p) => void (p.scanner.accept("->") && p.types.push(...parseResults(p.scanner))),
  },
  bareArrow: {
    print: (p) => (p.types.length > 0 ? `-> ${spellAll(p, p.types)}` : ""),
    parse: (p) => void (p.scanner.accept("->") && p.types.push(...parseTypes(p))),
  },
  impliedYield: { print: (p) => p.region(0, false, true), parse: (p) => p.region(endOf(p.name)) },
  unlabelledRegion: { print: (p) => p.region(0, false), parse: (p) => p.region() },
  else: {
    print: (p) => (p.op.regions[1].blocks.length > 0 ? `else ${p.region(1, false, true)}` : ""),
    parse: (p) => void (p.scanner.accept("else") ? p.region("scf.yield") : p.regions.push([])),
  },
  forHead: {
    print: (p) => {
      const [counter, ...carried] = p.op.blocks[0].args;
      const range = `${printAssignments(p, [counter])} to ${takeOperands(p, 1)} step ${takeOperands(p, 1)}`;
      const values =
        carried.length > 0 ? ` iter_args(${printAssignments(p, carried)}) -> (${spellAll(p, p.types)})` : "";
      return `${range}${values}${counter.type === INDEX ? "" : ` : ${counter.type.text}`}`;
    },
    parse: (p) => {
      const { scanner } = p;
      const { offset } = scanner;
      const counter = scanner.take(VALUE_NAME, "the counter's name");
      for (const word of ["=", "to", "step"]) {
        scanner.expect(word);
        p.operands.push(p.value());
      }
      const carried = scanner.accept("iter_args") && scanner.accept("(") ? parseAssignments(p) : [];
      if (scanner.accept("->")) p.types.push(...parseResults(scanner));
      p.argument(counter, scanner.accept(":") ? parseType(scanner) : INDEX, offset);
      declare(p, carried, p.types);
    },
  },
  parallelHead: {
    // The space keeps the bracket apart from the op's name.
    print: (p) =>
      ` (${p.name(p.op.blocks[0].args[0])}) = (${takeOperands(p, 1)}) to (${takeOperands(p, 1)}) step (${takeOperands(p, 1)})`,
    parse: (p) => {
      const { scanner } = p;
      const inBrackets = <T>(item: () => T): T => {
        scanner.expect("(");
        const items = scanner.list(")", item);
        return items.length === 1 && !scanner.sees("init")
          ? items[0]
          : scanner.fail("scf.parallel is supported along one axis, and with no `init`");
      };
      p.argument(
        inBrackets(() => scanner.take(VALUE_NAME, "the counter's name")),
        INDEX,
        scanner.offset,
      );
      for (const word of ["=", "to", "step"]) {
        scanner.expect(word);
        p.operands.push(inBrackets(p.value));
      }
    },
  },
  whileHead: {
    print: (p) =>
      `${p.operands.length > 0 ? ` (${printAssignments(p, p.op.blocks[0].args)}) ` : ""}: ${p.spell(p.types[0])}`,
    parse: (p) => {
      const carried = p.scanner.accept("(") ? parseAssignments(p) : [];
      p.scanner.expect(":");
      const type = parseFunctionType(p.scanner);
      p.types.push(type);
      declare(p, carried, type.params);
    },
  },
  switchRegions: {
    spells: ["cases"],
    print: (p) =>
      [
        ...p.op.dense("cases").map((value, index) => `case ${value} ${p.region(index + 1, false)}`),
        `default ${p.region(0, false)}`,
      ].join(" "),
    parse: (p) => {
      const cases: number[] = [];
      while (p.scanner.accept("case")) {
        cases.push(p.scanner.integer());
        p.region("scf.yield");
      }
      p.scanner.expect("default");
      p.region("scf.yield");
      p.regions.unshift(p.regions.pop() as Block[]);
      p.attributes.cases = denseAttr(I64, cases);
    },
  },
  switchCases: {
    spells: ["case_values"],
    print: (p) => ` [${["default", ...casesOf(p.op)].map((label) => `${label}: ${SUCCESSOR.print(p)}`).join(", ")}]`,
    parse: (p) => {
      const { scanner } = p;
      const [type] = p.types;
      if (type.kind !== "int") scanner.fail("cf.switch needs an integer");
      scanner.expect("[");
      const labels = scanner.list("]", () => {
        const label =
          p.successors.length === 0 ? scanner.take(/default/y, "`default`") : scanner.take(/-?\d{1,20}/y, "an integer");
        scanner.expect(":");
        SUCCESSOR.parse(p);
        return label;
      });
      const values = labels.slice(1).map((label) => normalize(BigInt(label), type));
      if (values.length > 0) p.attributes.case_values = elementsAttr(type, values, [values.length], true);
    },
  },
};
