// fuse: computes a tensor's elements where they are used, so that it is never stored.
//
//   %t = tensor.generate { a[i] * b[i] }          %u = tensor.generate { a[i] * b[i] + c[i] }
//   %u = tensor.generate { t[i] + c[i] }    =>
//
// For a reduction or a slice store, the generate is moved right before it, where lower-tensors runs it in that loop.
// Legal when the body only computes, and what it reads is unchanged until its last consumer; a drop of that can
// wait. It is done only where no costly work is repeated.

import { Builder } from "../../dialect/ir/builder.ts";
import {
  type Block,
  type Operation,
  opsWithin,
  statementOf,
  statementsWithin,
  type Value,
} from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { INDEX } from "../../dialect/ir/types.ts";
import { constantOf } from "../../dialect/meaning/scalars.ts";
import { isSoundShape } from "../../dialect/ops/folds.ts";
import { axesFollowedBy, bodyOf, isExtract, isPureBody, sourcesOf } from "../indices/generators.ts";
import { type Place, placeOf, placeShownBy } from "../ownership/analysis/places.ts";
import { eachFunction, type Pass } from "../pass.ts";
import { removeDeadOps } from "../values/clean-up.ts";
import { Interference } from "../values/interference.ts";
import { simplifyBody } from "../values/simplify.ts";
import { runsBodies, streamInto } from "./plan/streams.ts";

const SWEEPS = 4;
const MAX_BODY = 400;
/** How many generates are followed to see what a chain of them ends in. */
const MAX_LOOKAHEAD = 32;
const COSTLY = /^math\.(?!absf|fma|floor|ceil|round)|^arith\.(div|rem)/;

export const fuse: Pass = {
  name: "fuse",
  summary: "Fuses element-wise chains, broadcasts, slices and reductions into single loops.",
  run: eachFunction((func, { module }) => {
    const interference = new Interference(module.facts);
    let generates = statementsWithin(func).filter((op) => op.name === "tensor.generate");
    // A tensor's many uses may become one once its consumers are fused, as in `x * tanh(x)`, so there are several
    // sweeps. Reductions and stores wait for the last, since their generates get twins.
    for (let sweep = SWEEPS; sweep > 0; sweep--) {
      for (const op of generates) {
        tidyBody(module, op);
        const plan = planFusion(interference, op);
        if (typeof plan !== "string" && (sweep === 1 || plan.sites.every(isExtract))) apply(module, op, plan);
      }
      generates = generates.filter((op) => op.block);
    }
    removeDeadOps(func, module.facts);
  }),
};

interface Plan {
  /** Extracts, reductions and slice stores. */
  readonly sites: readonly Operation[];
  readonly last: Operation | undefined;
  readonly waiting: readonly Operation[];
}

/** The plan, or the reason that there is none, which --remarks shows. */
export function planFusion(interference: Interference, generate: Operation): Plan | string {
  const sites = generate.result.users.filter((user) => user.name !== "nadyaCore.drop");
  const isSite = (user: Operation): boolean =>
    user.name === "tensor.extract"
      ? user.parent?.name === "tensor.generate"
      : runsBodies(user) && statementOf(user) === user;
  if (!sites.every(isSite)) return "it is used whole, or in another shape";
  if (!isPureBody(generate)) return "computing an element may panic or call a function";
  const consumers = new Set(sites.map(statementOf));
  if ([...consumers].some(({ block }) => block !== generate.block)) return "it is used in a loop or a branch";
  const ops = bodyOf(generate).ops();
  if ([...consumers].some((consumer) => ops.length * sites.length + opsWithin(consumer).length > MAX_BODY))
    return "the fused loop would be too large";
  const repeats = sites.some(isRepeating);
  if (!isCheap(ops) && (repeats || !readDifferentElements(sites)))
    return "its elements are used more than once, and would be computed each time";
  if (repeats && isOverwrittenFrom(interference, generate))
    return "it is broadcast, and a copy of it lets the tensor that it comes from be updated in place";

  let last: Operation | undefined;
  for (let op = generate.next, left = consumers.size; op && left > 0; op = op.next)
    if (consumers.has(op) && left-- > 0) last = op;
  if (!last) return { sites, last, waiting: [] };
  const sources = sourcesOf(generate);
  const places = sources.map(placeShownBy);
  const mayWait = (dropped: Place): boolean =>
    !interference.facts.dropRunsCode(dropped.type) && places.some(({ root }) => root === dropped.root);
  const isStore = last.name === "nadyaCore.store_slice";
  const waiting = interference.dropsInTheWay(
    generate,
    new Set([isStore ? last : (last.next as Operation)]),
    places,
    mayWait,
  );
  if (!waiting) return "what it is computed from changes before it is used";
  return streamInto(interference, generate, last)
    ? { sites, last, waiting }
    : "it reads elements that the store overwrites";
}

/** Whether computing an element again costs no more than loading it would. What is broadcast stays in the cache. */
function isCheap(body: readonly Operation[]): boolean {
  const work = body.filter(
    (op) =>
      op.results.length > 0 && op.result.type !== INDEX && op.operands.length > 0 && !op.name.endsWith("reinterpret"),
  );
  const streams = work.filter((op) => op.is.extracts && !isRepeating(op));
  return work.length <= 3 && streams.length <= 1 && !work.some((op) => COSTLY.test(op.name));
}

/** Whether there is one site, or each has a position of its own on some axis, as the columns of a matrix do. */
function readDifferentElements(sites: readonly Operation[]): boolean {
  const differsAt = (_: Value, at: number): boolean => {
    const indices = sites.map(({ operands }) => constantOf(operands[at]));
    return !indices.includes(undefined) && new Set(indices).size === sites.length;
  };
  return sites.length < 2 || (sites.every(isExtract) && sites[0].operands.some(differsAt));
}

/** Whether what is computed from a generate is to replace a tensor that the generate reads. */
function isOverwrittenFrom(interference: Interference, generate: Operation): boolean {
  let budget = MAX_LOOKAHEAD;
  const consumersOf = (op: Operation): Operation[] =>
    op.name === "tensor.generate" && budget-- > 0
      ? op.result.users.map(statementOf).filter(({ block }) => block === op.block)
      : [];
  const replaces = (op: Operation, source: Value): boolean =>
    op.name === "nadyaCore.store_slice"
      ? interference.mayAlias(placeShownBy(source), placeOf(op.operands[0]))
      : op.name === "tensor.generate" &&
        op.result.type === source.type &&
        op.result.users.some(({ name }) => name === "nadyaCore.assign") &&
        source.users.some(({ name, block }) => name === "nadyaCore.drop" && block === op.block) &&
        source.definedBy("tensor.generate") === undefined;
  const sources = sourcesOf(generate);
  return reachable(consumersOf(generate), consumersOf).some((op) => sources.some((source) => replaces(op, source)));
}

/** Whether a consumer reads one element for several of its own, as broadcasting does. */
function isRepeating(site: Operation): boolean {
  if (site.name !== "tensor.extract") return false;
  const followed = axesFollowedBy(site);
  return (site.block as Block).args.some(
    (_, axis) => !followed.includes(axis) && constantOf((site.parent as Operation).operands[axis]) !== 1n,
  );
}

function apply(module: Module, generate: Operation, { sites, last, waiting }: Plan): void {
  // The tensor is gone, but a bad shape still panics.
  if (!isSoundShape(generate.operands)) Builder.before(module, generate).create("nadyaCore.count", generate.operands);
  for (const drop of waiting) drop.moveBefore(last?.next as Operation);
  for (const site of sites) {
    const builder = Builder.before(module, site);
    if (site.name === "tensor.extract") {
      site.replaceWith(...new Cloner().inline(builder, bodyOf(generate), site.operands.slice(1)));
      continue;
    }
    const twin = builder.insert(new Cloner().op(generate));
    site.setOperand(site.operands.indexOf(generate.result), twin.result);
    Builder.after(module, site).create("nadyaCore.drop", [twin.result]);
  }
  for (const drop of [...generate.result.users]) drop.erase();
  generate.erase();
}

/** Folds and shares the index arithmetic that fusion has put together, so that equal reads are seen to be equal. */
function tidyBody(module: Module, generate: Operation): void {
  const body = bodyOf(generate);
  body.args.forEach((arg, axis) => {
    if (constantOf(generate.operands[axis]) === 1n && arg.users.length > 0)
      arg.replaceAllUsesWith(Builder.before(module, generate).constant(0));
  });
  simplifyBody(module, generate);
}
