// expand-ops: puts in the place of each composite op what it is short for, and lets tensor types forget their shapes.
//
//   %sum = nadyaCore.add %a, %b   =>   nadyaCore.check (the shapes broadcast)
//                                      %sum = tensor.generate { a[i] + b[i] }
//
// The passes after it then know one way to make a tensor, and one to make a struct. It needs drops to be in.
import { expandComposites } from "../../dialect/expansions/expand.ts";
import type { Pass } from "../pass.ts";

export const expandOpsPass: Pass = {
  name: "expand-ops",
  summary: "Turns operators and literals of tensors into generators, and other short ops into what they stand for.",
  run: ({ module }) => expandComposites(module),
};
