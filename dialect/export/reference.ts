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

function section([name, { summary, operands, result, attributes = {}, effect, is }]: [string, OpDefinition]): string {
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
  return `### \`${DIALECT}.${name}\`\n\n${summary} Effect: ${EFFECTS[effect]}.${is.composite ? " `expand-ops` replaces it." : ""}\n\n| | Type | Role or meaning |\n| --- | --- | --- |\n${rows.join("\n")}\n`;
}

export function printReference(): string {
  const types = Object.values(DIALECT_TYPES).map(({ example, summary }) => `| \`${example}\` | ${summary} |`);
  const sections = (lowered: boolean): string =>
    dialectOps()
      .filter(([, op]) => op.is.lowered === lowered)
      .map(section)
      .join("\n");
  return `# The nadyaCore dialect

\`npm run generate\` makes this page from the op table in \`dialect/ops/\`. [Using the dialect](dialect.md) is the guide.

## Types

Numbers, \`tuple\`, \`tensor\`, \`memref\` and \`vector\` are MLIR's own.

| Example | Meaning |
| --- | --- |
${types.join("\n")}

## Ops

An op *reads*, *consumes*, *borrows*, *writes* (replaces), *updates* (changes) or *fills* (changes the elements of) each
operand, *projects* it (names a part), or *ends* it. \`T\` is one type throughout an op.

An op is written \`%result = nadyaCore.name %a, %b {attributes} : A, B\`, with the types of its operands. \`-> R\` follows
only where those and the attributes leave the result's type open; an op that takes no operands then ends in \`: R\`.

${sections(false)}
## Ops that only lowering makes

${sections(true)}`;
}
