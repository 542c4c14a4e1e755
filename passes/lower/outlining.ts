// What the passes that move ops into functions of their own share. After lower-ownership, values are only bytes.

import type { Builder } from "../../dialect/ir/builder.ts";
import { isDefinedIn, type Operation, type Value } from "../../dialect/ir/graph.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";

/** The values from outside that an op uses, and the code that gives a new function the same ones. */
export class Inputs {
  private readonly constants: readonly Value[];
  private readonly passed: readonly Value[];

  constructor(root: Operation, ops: readonly Operation[]) {
    const used = [...new Set(ops.flatMap((op) => op.operands.filter((value) => !isDefinedIn(value, root))))];
    this.constants = used.filter((value) => value.definedBy("arith.constant"));
    this.passed = used.filter((value) => !value.definedBy("arith.constant"));
  }

  /** A place is passed as a borrow. */
  send(caller: Builder): Value[] {
    return this.passed.map((value) =>
      value.type.kind === "lvalue" ? caller.value("nadyaCore.borrow", [value], { mut: true }) : value,
    );
  }

  receive(callee: Builder, received: readonly Value[]): Cloner {
    const cloner = new Cloner().bind(
      this.passed,
      this.passed.map(({ type, op }, index) =>
        type.kind === "lvalue"
          ? callee.value("nadyaCore.access", [received[index]], { spacing: op?.attributes.spacing })
          : received[index],
      ),
    );
    for (const value of this.constants) callee.insert(cloner.op(value.op as Operation));
    return cloner;
  }
}
