// view-slices: a row or another unbroken slice that is only read is not copied.
//
//   %row = nadyaCore.push (tensor.generate %n { m[%i, j] })        %0 = nadyaCore.view %m, %i * %n, %n
//   func.call @f(&%row);  nadyaCore.drop %row                 =>   func.call @f(&(nadyaCore.access %0))
//
// Legal when the tensor is unchanged for as long as the slice is used; a drop of it can wait.

import { Builder } from "../../dialect/ir/builder.ts";
import { statementsWithin } from "../../dialect/ir/graph.ts";
import { rankOf } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { spacingOf } from "../../dialect/ops/windows.ts";
import { bodyOf } from "../indices/generators.ts";
import { readOnlyLifespan } from "../ownership/analysis/lifespans.ts";
import { placeShownBy } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { contiguousRead } from "../values/contiguous-reads.ts";
import { Interference } from "../values/interference.ts";
import { endsOf, replaceByPlace } from "../values/uses.ts";
import { streamOf } from "./plan/streams.ts";

export const viewSlices: Pass = {
  name: "view-slices",
  summary: "Borrows contiguous slices that are only read.",
  run: eachFunction((func, { module }) => {
    const interference = new Interference(module.facts);
    for (const op of statementsWithin(func).reverse()) {
      const run = op.name === "tensor.generate" && !streamOf(interference, op) ? contiguousRead(op) : undefined;
      const span = run && readOnlyLifespan(op.result, module.facts);
      if (
        !run ||
        !span ||
        spacingOf(run.source) !== "dense" ||
        op.result.users.some((user) => user.name === "nadyaCore.store_slice")
      )
        continue;
      const place = placeShownBy(run.source);
      const waiting = interference.dropsInTheWay(
        op,
        endsOf(span),
        [place],
        (dropped) => dropped.root === place.root && !module.facts.dropRunsCode(dropped.type),
      );
      if (!waiting) continue;

      const builder = Builder.before(module, op);
      const owner = run.source.definedBy("nadyaCore.read")?.operands[0] ?? run.source;
      let position = builder.constant(0);
      for (let axis = 0; axis < rankOf(run.source.type); axis++) {
        const start = run.starts[axis];
        const outer = builder.value("arith.muli", [position, builder.value("nadyaCore.dim", [owner], { axis })]);
        position = start
          ? builder.value("arith.addi", [
              outer,
              start.block === bodyOf(op) ? builder.constant(constantOf(start) as bigint) : start,
            ])
          : outer;
      }
      const view = builder.value("nadyaCore.view", [owner, position, ...op.operands]);
      interference.expose(place);
      replaceByPlace(module, span, builder.value("nadyaCore.access", [view]), waiting);
    }
  }),
};
