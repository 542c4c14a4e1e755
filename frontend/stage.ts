// Runs constants and splices: each becomes a module of its own, which is checked like any other and then interpreted.

import { evaluate } from "../dialect/interpreter/evaluate.ts";
import { Diagnostics, FatalError } from "../dialect/ir/diagnostics.ts";
import { LIMITS } from "../dialect/ir/limits.ts";
import { MARK, type Module } from "../dialect/ir/module.ts";
import type { Leaves } from "../dialect/meaning/data.ts";
import { type FunctionDecl, isExtern } from "./check/items.ts";
import type { Program, Request } from "./check/program.ts";
import * as t from "./check/types.ts";
import { Emitter } from "./emit/emitter.ts";
import { emitBody, emitInstances } from "./emit/functions.ts";
import { Instances } from "./emit/instances.ts";

/** Runs the ownership checks on a module, and what else the interpreter needs. */
export type Preparer = (module: Module, diagnostics: Diagnostics) => void;

const SYMBOL = "ndc.computed";
/** Each takes seconds, so after this many the program has errors enough. */
const MAX_EXHAUSTIONS = 3;

export class Stage {
  private readonly open: Request[] = [];
  private exhaustions = 0;

  constructor(
    private readonly program: Program,
    private readonly prepare: Preparer,
  ) {}

  run(request: Request): Leaves | undefined {
    const { body, what, loc } = request;
    const { diagnostics } = this.program;
    if (this.exhaustions >= MAX_EXHAUSTIONS || this.isCircular(request)) return undefined;
    this.open.push(request);
    const instances = this.build((built) => {
      const func = built.module.addFunction(SYMBOL, built.lowerSignature(t.fn([], body.type)), loc, {
        sym_visibility: "public",
      });
      emitBody(new Emitter(built, func, false), { params: [], body });
    });
    this.open.pop();
    if (!instances) return undefined;
    const outcome = evaluate(instances.module, SYMBOL, instances.services);
    if ("value" in outcome) return outcome.value;
    const { failure, isLimit, trace: notes } = outcome;
    if (isLimit) this.exhaustions++;
    diagnostics.error(isLimit ? "limit-exceeded" : "compile-time", loc, isLimit ? `${what} ${failure}` : failure, {
      notes,
    });
    return undefined;
  }

  /** Reports the errors of functions that the program's own module leaves out. */
  check(functions: readonly FunctionDecl[]): void {
    if (functions.length > 0)
      this.build((built) => {
        for (const decl of functions) built.symbolOf({ decl, typeArgs: [] }, decl.loc);
      });
  }

  private isCircular({ syntax, types, what, loc }: Request): boolean {
    const keyOf = ({ params }: Request["types"]): string => t.spell(t.tuple([...params.values()]));
    if (this.open.length > LIMITS.templateDepth)
      throw new FatalError(
        "limit-exceeded",
        loc,
        `constants and splices need one another more than ${LIMITS.templateDepth} deep`,
      );
    const isOpen = this.open.some((other) => other.syntax === syntax && keyOf(other.types) === keyOf(types));
    if (isOpen) this.program.diagnostics.error("cycle", loc, `${what} runs the function that it stands in`);
    return isOpen;
  }

  /** Nothing if what `declare` needs has an error. */
  private build(declare: (instances: Instances) => void): Instances | undefined {
    const { diagnostics } = this.program;
    const instances = new Instances(this.program, undefined, true);
    const { module } = instances;
    const [errorsBefore, origins, found] = [diagnostics.errorReports, new Map(diagnostics.origins), new Diagnostics()];
    diagnostics.withoutOrigin(() => {
      declare(instances);
      emitInstances(instances);
      for (const [symbol, origin] of diagnostics.origins) found.origins.set(symbol, origin);
      if (!instances.hasBrokenType) this.prepare(module, found);
      diagnostics.adopt(found);
    });
    for (const [symbol, origin] of origins) diagnostics.origins.set(symbol, origin);
    for (const { ref } of instances.all) this.program.computing.push(ref.decl);
    const isSound =
      diagnostics.errorReports === errorsBefore &&
      !instances.hasBrokenType &&
      instances.all.every(({ func, ref }) => !func.has(MARK.partial) && (func.blocks.length > 0 || isExtern(ref.decl)));
    return isSound ? instances : undefined;
  }
}
