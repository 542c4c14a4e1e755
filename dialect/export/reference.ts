// The dialect's reference page.
import { describe } from "../ops/constraints.ts";
import type { Effect, OpDefinition } from "../ops/definition.ts";
import { DIALECT, dialectOps } from "../ops/table.ts";
import { DIALECT_TYPES } from "./dialect-types.ts";

const EFFECTS: Record<Effect, string> = {
  none: "none",
  memory: "memory",
  panics: "may panic",
  any: "may run any code",
};

function section([name, { summary, operands, result, attributes = {}, effect }]: [string, OpDefinition]): string {
  const rows = [
    ...operands.map(
      (operand) =>
        `| operand \`${operand.name}\`${operand.variadic ? "…" : ""} | \`${describe(operand.type)}\` | ${operand.role} |`,
    ),
    ...(result ? [`| result | \`${describe(result)}\` | |`] : []),
    ...Object.entries(attributes).map(
      ([key, { kind, optional, oneOf, summary = "" }]) =>
        `| attribute \`${key}\` | ${kind === "unit" ? "flag" : `${optional ? "optional " : ""}${oneOf?.map((word) => `\`"${word}"\``).join(", ") ?? kind}`} | ${summary} |`,
    ),
  ];
  return `### \`${DIALECT}.${name}\`\n\n${summary} Effect: ${EFFECTS[effect]}.\n\n| | Type | Role or meaning |\n| --- | --- | --- |\n${rows.join("\n")}\n`;
}

export function printReference(): string {
  const types = Object.values(DIALECT_TYPES).map(({ example, summary }) => `| \`${example}\` | ${summary} |`);
  const sections = (lowered: boolean): string =>
    dialectOps()
      .filter(([, op]) => (op.lowered ?? false) === lowered)
      .map(section)
      .join("\n");
  return `# The nadyaCore dialect

\`npm run generate\` makes this page from the op table in \`dialect/ops/\`. [Using the dialect](dialect.md) is the guide.

## Types

Numbers, \`tuple\`, \`tensor\` (with dynamic extents) and \`vector\` are MLIR's own.

| Example | Meaning |
| --- | --- |
${types.join("\n")}

## Ops

An op *reads*, *consumes*, *borrows*, *writes* (replaces) or *updates* (changes) each operand, *projects* it (names a
part), or *ends* it. \`T\` is one type throughout an op.

${sections(false)}
## Ops that only lowering makes

${sections(true)}`;
}
