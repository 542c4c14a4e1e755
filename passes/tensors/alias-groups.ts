// Tells LLVM which tensors of a loop share no element, which ownership has already proved.
import { type Attribute, denseAttr, integerAttr } from "../../dialect/ir/attributes.ts";
import type { Builder } from "../../dialect/ir/builder.ts";
import { MARK } from "../../dialect/ir/module.ts";
import { I32 } from "../../dialect/ir/types.ts";

/** Starts a run of a loop with `count` groups, and gives the `alias_group` attribute of each. */
export function declareAliasGroups(builder: Builder, count: number): Attribute[] {
  const { op } = builder.module;
  const loop = op.integer(MARK.aliasLoops) || 0;
  op.attributes[MARK.aliasLoops] = integerAttr(loop + 1);
  builder.create("nadyaCore.disjoint", [], { loop, count });
  return Array.from({ length: count }, (_, group) => denseAttr(I32, [loop, group, count]));
}
