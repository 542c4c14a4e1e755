// What the first release wrote and this one does not: attributes that told lower-tensors what to do.

import type { Attribute } from "../ir/attributes.ts";

const RETIRED: Readonly<Record<string, readonly string[]>> = {
  "tensor.generate": ["nadyaCore.fused", "nadyaCore.joined", "nadyaCore.stack"],
  "nadyaCore.list": ["nadyaCore.stack"],
  "nadyaCore.drop": ["recycle", "spare"],
  "nadyaCore.store_slice": ["delay"],
  "nadyaCore.allocate": ["stack"],
};

/** Takes such attributes off an op that is being read, and gives the name that the op has now. */
export function modernize(name: string, attributes: Record<string, Attribute | undefined>): string {
  const modern = name === "nadyaCore.allocate" && attributes.stack ? "nadyaCore.alloca" : name;
  for (const key of Object.hasOwn(RETIRED, name) ? RETIRED[name] : []) delete attributes[key];
  return modern;
}
