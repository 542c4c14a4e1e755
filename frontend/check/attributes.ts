// Which `attr[…]` may stand where.

import type { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import type * as ast from "../syntax/ast.ts";
import { suggestName } from "./suggest.ts";

const ALLOWED = {
  fun: ["Extern", "CAbi", "FastMath", "Test"],
  "library fun": ["Extern", "FastMath", "BlameCaller", "Expand", "Optional", "Exact"],
  type: ["Scoped"],
  let: ["Scoped"],
  for: ["Parallel", "FastMath"],
  loop: ["FastMath"],
};

const VALUES: Readonly<Record<string, string>> = { Extern: "string", CAbi: "number" };

export function checkAttributes(
  attributes: readonly ast.Attribute[],
  target: keyof typeof ALLOWED,
  diagnostics: Diagnostics,
): void {
  const allowed = ALLOWED[target];
  for (const { name, value } of attributes) {
    if (value && value.kind !== VALUES[name.text])
      diagnostics.error(
        "syntax",
        value.loc,
        `\`${name.text}\` takes ${VALUES[name.text] ? `a ${VALUES[name.text]}` : "`true` or `false`"} after its colon`,
      );
    if (allowed.includes(name.text)) continue;
    diagnostics.error("unknown-name", name.loc, `there is no attribute \`${name.text}\` for this ${target}`, {
      help: suggestName(name.text, allowed) ?? `here it may be ${allowed.map((word) => `\`${word}\``).join(" or ")}`,
    });
  }
}

export const hasAttribute = (attributes: readonly ast.Attribute[], name: string): boolean =>
  attributes.some((attribute) => attribute.name.text === name && attribute.enabled);

/** The text of the number or the string after an attribute's colon. */
export function attributeValue(attributes: readonly ast.Attribute[], name: string): string | undefined {
  const value = attributes.find((attribute) => attribute.name.text === name)?.value;
  return value?.kind === "string" ? value.value : value?.kind === "number" ? value.text : undefined;
}
