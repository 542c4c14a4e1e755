// split-structs: gives each field of a struct or tuple variable a variable of its own.
//
//   %p = nadyaCore.push (insert (insert blank, %a), %b)        %p.0 = nadyaCore.push %a
//   %0 = nadyaCore.copy (nadyaCore.field %p, 1)           =>   %p.1 = nadyaCore.push %b
//                                                              %0 = nadyaCore.copy %p.1
//
// Values then flow from where a struct is built to where it is taken apart, and fusion sees through it.
// Legal when the type has no written copy or drop of its own, and the variable is never borrowed whole.

import { Builder } from "../../dialect/ir/builder.ts";
import { type Operation, opsWithin, type Value } from "../../dialect/ir/graph.ts";
import type { Module } from "../../dialect/ir/module.ts";
import type { TypeFacts } from "../../dialect/ir/type-facts.ts";
import { contentType } from "../../dialect/ir/types.ts";
import { eachFunction, type Pass } from "../pass.ts";

const MAX_FIELDS = 16;
const SPLITTABLE_USES = new Set<string>([
  "nadyaCore.field",
  "nadyaCore.copy",
  "nadyaCore.move",
  "nadyaCore.assign",
  "nadyaCore.drop",
]);

export const splitStructs: Pass = {
  name: "split-structs",
  summary: "Replaces struct and tuple variables by one variable for each field.",
  run: eachFunction((func, { module }) => {
    const pushes = new Set(opsWithin(func).filter((op) => op.name === "nadyaCore.push"));
    // Splitting a variable makes new ones, and may show what another is built from.
    for (const push of pushes) {
      pushes.delete(push);
      if (push.block && canSplit(module.facts, push)) for (const next of split(module, push)) pushes.add(next);
    }
  }),
};

const isBuiltHere = (value: Value): boolean => value.op?.name === "nadyaCore.insert" && value.users.length === 1;

function canSplit(facts: TypeFacts, { operands: [initial], result }: Operation): boolean {
  const { type } = initial;
  if (
    !isBuiltHere(initial) ||
    facts.fields(type).length > MAX_FIELDS ||
    facts.writtenCopy(type) ||
    facts.writtenDrop(type)
  )
    return false;
  return result.users.every((user) => SPLITTABLE_USES.has(user.name));
}

/** The fields of a value, which is consumed. */
function takeApart(builder: Builder, value: Value, user: Operation): Value[] {
  if (!isBuiltHere(value)) {
    const whole = builder.value("nadyaCore.push", [value]);
    return builder.module.facts
      .fields(value.type)
      .map((_, index) => builder.value("nadyaCore.move", [builder.value("nadyaCore.field", [whole], { index })]));
  }
  user.setOperands([]);
  const parts: Value[] = [];
  for (let { op } = value; op; ) {
    const [whole, part] = op.operands;
    if (part) parts.unshift(part);
    op.erase();
    op = whole?.op;
  }
  return parts;
}

/** Gives the pushes that are worth another look. */
function split(module: Module, push: Operation): Operation[] {
  const { facts } = module;
  const { type } = push.operands[0];
  const start = Builder.before(module, push);
  const name = push.string("name");
  const fields = takeApart(start, push.operands[0], push).map((part, index) =>
    start.value("nadyaCore.push", [part], {
      mut: true,
      name: name ? `${name}.${facts.fieldName(type, index)}` : undefined,
    }),
  );
  const next = fields.map((field) => field.op as Operation);
  for (const user of [...push.result.users]) {
    const builder = Builder.before(module, user);
    if (user.name === "nadyaCore.field") user.result.replaceAllUsesWith(fields[user.integer("index")]);
    else if (user.name === "nadyaCore.assign") {
      takeApart(builder, user.operands[1], user).forEach((part, index) => {
        builder.create(user.name, [fields[index], part], user.attributes);
      });
    } else if (user.name === "nadyaCore.drop") {
      for (const field of fields)
        if (facts.needsDrop(contentType(field.type))) builder.create(user.name, [field], user.attributes);
    } else {
      next.push(...user.result.users.filter((other) => other.name === "nadyaCore.push"));
      user.result.replaceAllUsesWith(
        builder.aggregate(
          type,
          fields.map((field) => builder.value(user.name, [field])),
        ),
      );
    }
    user.erase();
  }
  push.erase();
  return next;
}
