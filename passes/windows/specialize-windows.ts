// specialize-windows: says of each borrowed tensor how its elements lie, so that a dense one pays nothing for windows.
//
//   func.call @f(&m);  func.call @f(window m[:, 0])   =>   func.call @f(&m);  func.call @f.strided(window m[:, 0])
//   @f:  nadyaCore.assign (access %x), %t                  @f.strided:  check the shapes
//                                                            store_slice (access %x {spacing = "strided"}), %t
//
// A function gets a version for each kind of arguments. Afterwards no op takes a window for a whole tensor: only
// elements are read and stored through one. Always legal, and it must run before any pass that counts on dense tensors.

import { symbolAttr } from "../../dialect/ir/attributes.ts";
import { Builder } from "../../dialect/ir/builder.ts";
import { reversePostorder } from "../../dialect/ir/cfg.ts";
import { type Operation, opsWithin, type Region, type Value } from "../../dialect/ir/graph.ts";
import { MARK, type Module, signatureOf, symbolName } from "../../dialect/ir/module.ts";
import { Cloner } from "../../dialect/ir/rewrite.ts";
import { reachable } from "../../dialect/ir/type-facts.ts";
import { displayType, type Type } from "../../dialect/ir/types.ts";
import type { Pass, PassContext } from "../pass.ts";
import {
  BorrowKinds,
  isTensorBorrow,
  type Kinds,
  mayBeWindow,
  spacingIn,
  type Version,
  WHOLE,
} from "./borrow-kinds.ts";
import { workOnElements } from "./whole-uses.ts";

export const specializeWindows: Pass = {
  name: "specialize-windows",
  summary: "Gives functions a version for each kind of window that they take, and marks the strided ones.",
  run: (context) => {
    const { module } = context;
    if (!opsWithin(module.op).some((op) => /^nadyaCore\.(window|overlay)$/.test(op.name) || op.has(MARK.windows)))
      return;
    wrapFunctionsOfC(module);
    const { versions, kept } = new BorrowKinds(module);
    for (const func of module.functions()) if (!versions.has(func)) module.remove(func);
    const bodies = new Map(
      [...versions.values()].flatMap((all) => all.map((version, at) => [version, bodyFor(module, version, at === 0)])),
    );
    for (const [{ kinds, callees }, { func, cloner, calls }] of bodies) {
      for (const [call, callee] of callees)
        (calls.get(call) ?? call).attributes.callee = symbolAttr(symbolName(bodies.get(callee)?.func as Operation));
      settle(module, func, new Map([...kinds].map(([value, kind]) => [cloner.value(value), kind])));
    }
    if (kept.size > 0) module.op.attributes[MARK.wideBorrows] = [...kept.keys()];
    refuseWideFields(context, [...kept.keys()]);
  },
};

/** Only a direct call can give C a dense copy, so a function value of C's gets one inside. */
function wrapFunctionsOfC(module: Module): void {
  for (const op of opsWithin(module.op).filter(({ name }) => name === "nadyaCore.function")) {
    const callee = module.lookup(op.string("callee")) as Operation;
    if (callee.blocks.length > 0 || !signatureOf(callee).params.some((type) => isTensorBorrow({ type }))) continue;
    const symbol = module.freshSymbol(`${symbolName(callee)}.value`);
    const builder = Builder.forBody(module, module.addFunction(symbol, signatureOf(callee), op.loc));
    builder.create("func.return", builder.call(symbolName(callee), builder.block.args).results);
    op.attributes.callee = symbolAttr(symbol);
  }
}

interface Body {
  readonly func: Operation;
  readonly cloner: Cloner;
  /** Each op of the first version, and its twin here. */
  readonly calls: ReadonlyMap<Operation, Operation>;
}

function bodyFor(module: Module, { func, params }: Version, isFirst: boolean): Body {
  const cloner = new Cloner();
  if (isFirst) return { func, cloner, calls: new Map() };
  const any = params.reduce((a, b) => a | b);
  const suffix = !mayBeWindow(any) ? "whole" : spacingIn(any) === "dense" ? "window" : spacingIn(any);
  const sym_name = module.freshSymbol(`${symbolName(func)}.${suffix}`);
  const twin = module.add("func.func", { ...func.attributes, sym_name, sym_visibility: "private" }, func.loc);
  const blocks = reversePostorder(func.blocks[0]);
  cloner.blocksInto(twin.region as Region, blocks);
  const twins = opsWithin(twin);
  const originals = blocks.flatMap((block) => block.ops().flatMap((op) => opsWithin(op, [op])));
  return { func: twin, cloner, calls: new Map(originals.map((op, at) => [op, twins[at]])) };
}

function settle(module: Module, func: Operation, kinds: ReadonlyMap<Value, Kinds>): void {
  for (const [{ op }, kind] of kinds)
    if (op?.name === "nadyaCore.access" && spacingIn(kind) !== "dense") op.attributes.spacing = spacingIn(kind);
  const kindsOf = (value: Value): Kinds => kinds.get(value) ?? WHOLE;
  for (const op of opsWithin(func)) if (workOnElements(Builder.before(module, op), op, kindsOf)) op.erase();
}

/** C expects a plain pointer in a struct. */
function refuseWideFields({ module, diagnostics }: PassContext, wide: readonly Type[]): void {
  const inside = (type: Type): readonly Type[] => (type.kind === "ref" ? [type.target] : module.facts.fields(type));
  for (const func of module.body.ops().filter((item) => item.has(MARK.extern) && !item.has(MARK.windows))) {
    const { params, results } = signatureOf(func);
    const field = reachable([...params, ...results].flatMap(inside), inside).find((type) => wide.includes(type));
    if (field)
      diagnostics.error(
        "type-mismatch",
        func.loc,
        `a \`${displayType(field)}\` inside another value cannot cross to C in a program that keeps windows of that type`,
        { help: "pass the borrow as a parameter of its own" },
      );
  }
}
