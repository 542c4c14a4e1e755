// lower-control-flow: turns structured control flow into branches.
//
//   scf.for %i = %a to %b step %c1 { … }   =>   ^header(%i):  cf.cond_br (%i < %b), ^body, ^exit
//
// Always legal.

import { lowerToBranches } from "../../dialect/ir/branches.ts";
import { eachFunction, type Pass } from "../pass.ts";

export const lowerControlFlow: Pass = {
  name: "lower-control-flow",
  summary: "Turns scf into cf.",
  run: eachFunction((func, { module }) => lowerToBranches(module, func)),
};
