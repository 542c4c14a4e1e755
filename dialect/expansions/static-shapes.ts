// Lets every tensor type leave its extents open, as the rest of the compiler expects. One of rank 0 gets rank 1.
import { type Attribute, isList, isTypeAttribute } from "../ir/attributes.ts";
import { Builder } from "../ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../ir/graph.ts";
import type { Module } from "../ir/module.ts";
import { expectType, INDEX, mapType, memoized, type Type, tensorType } from "../ir/types.ts";

const erased = memoized((type) =>
  mapType(type, (part) => (part.kind === "tensor" ? tensorType(part.element, part.rank || 1) : part)),
);

/** All the extents of a tensor that an op makes, from its type and the operands that fill that in. */
export function extentsOf(b: Builder, { result, operands }: Operation): Value[] {
  const open = [...operands];
  const { shape } = expectType(result.type, "tensor");
  return (shape.length > 0 ? shape : [1]).map((extent) => (extent < 0 ? (open.shift() as Value) : b.constant(extent)));
}

/** The types that ops have had before, for the expansions that need a result's shape. */
export function eraseStaticShapes(module: Module): Map<Value, Type> {
  const before = new Map<Value, Type>();
  const retype = (value: Value): void => {
    if (erased(value.type) === value.type) return;
    before.set(value, value.type);
    value.type = erased(value.type);
  };
  const inAttribute = (attribute: Attribute): Attribute =>
    isList(attribute) ? attribute.map(inAttribute) : isTypeAttribute(attribute) ? erased(attribute) : attribute;
  for (const op of opsWithin(module.op)) {
    if (op.name === "tensor.generate" || op.name === "tensor.empty")
      op.setOperands(extentsOf(Builder.before(module, op), op));
    if (op.name === "tensor.generate" && op.blocks[0].args.length === 0) op.blocks[0].addArgument(INDEX);
    const isOfRankZero =
      op.operands.length === (op.name === "tensor.extract" ? 1 : op.name === "tensor.insert" ? 2 : -1);
    if (isOfRankZero) op.setOperands([...op.operands, Builder.before(module, op).constant(0)]);
    op.results.forEach(retype);
    for (const block of op.blocks) block.args.forEach(retype);
    if (op.is.topLevel) for (const name in op.attributes) op.attributes[name] = inAttribute(op.attributes[name]);
  }
  module.refresh();
  return before;
}
