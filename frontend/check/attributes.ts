// Which `attr[…]` may stand where.

import type { Diagnostics } from "../../dialect/diagnostics.ts";
import type * as ast from "../syntax/ast.ts";
import { suggestName } from "./suggest.ts";

const ALLOWED = {
  fun: ["Extern", "FastMath"],
  "library fun": ["Extern", "FastMath", "BlameCaller"],
  type: ["Scoped"],
  let: ["Scoped"],
  for: ["Parallel", "FastMath"],
  loop: ["FastMath"],
};

export function checkAttributes(
  attributes: readonly ast.Attribute[],
  target: keyof typeof ALLOWED,
  diagnostics: Diagnostics,
): void {
  const allowed = ALLOWED[target];
  for (const { name } of attributes) {
    if (allowed.includes(name.text)) continue;
    diagnostics.error("unknown-name", name.loc, `there is no attribute \`${name.text}\` for this ${target}`, {
      help: suggestName(name.text, allowed) ?? `here it may be ${allowed.map((word) => `\`${word}\``).join(" or ")}`,
    });
  }
}

export const hasAttribute = (attributes: readonly ast.Attribute[], name: string): boolean =>
  attributes.some((attribute) => attribute.name.text === name && attribute.enabled);
