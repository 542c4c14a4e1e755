// Random types, functions and lambdas that move borrows about, to test what a call is taken to do with them.
//
// A function grows by one statement at a time, and keeps each one that is accepted. A program calls it, takes one part
// out of its result or its arguments, drops every owner that the checker lets it drop, and then uses that part.
// The interpreter must find no fault in any of these.
import fc from "fast-check";
import { FatalError } from "../../dialect/ir/diagnostics.ts";
import { compile, interpreted } from "../support/programs.ts";
import { DEAD_END, Dice, need } from "./dice.ts";

const TEXT = { text: "string" };
const INDEX = { text: "index" };
const vec = (element) => ({ text: `vec<${element.text}>`, element });
const ref = (target, isMutable) => ({ text: `&${isMutable ? "mut " : ""}(${target.text})`, target, isMutable });
const fn = (result, isMutable) => ({ text: `${isMutable ? "mut " : ""}() -> ${result.text}`, result, isMutable });
const OWNER = vec(TEXT);
const SHARED = ref(TEXT, false);
const LEAVES = [
  SHARED,
  SHARED,
  ref(OWNER, true),
  ref(OWNER, true),
  fn(INDEX, true),
  fn(INDEX, false),
  fn(SHARED, true),
];

/** A place and those inside it. */
function within(place, depth = 3) {
  const { text, type, isMutable, isOwn } = place;
  const parts = type.fields?.map((field, at) => ({ ...place, text: `${text}.f${at}`, type: field })) ?? [];
  if (type.element) parts.push({ text: `${text}[0]`, type: type.element, isMutable });
  if (type.target)
    parts.push({ text: `(@${text})`, type: type.target, isMutable: type.isMutable && (isMutable || isOwn) });
  return [place, ...(depth > 0 ? parts.flatMap((part) => within(part, depth - 1)) : [])];
}

/** Statements that reach all that a place holds. */
function useOf(place) {
  const { text, type, isMutable } = place;
  if (type.result) return type.isMutable && !isMutable ? "" : `print((${text})()); `;
  if (type === TEXT) return `print(&${text}); `;
  const parts = within(place, 1).slice(1).map(useOf).join("");
  return type.element ? `if(len(${text}) > 0) { ${parts} }; ` : parts;
}

class Writer {
  structs = [];
  functions = [];
  owners = [];
  count = 0;

  constructor(private readonly dice) {}

  type(depth = 2) {
    const { dice } = this;
    return dice.attempt([
      [3, () => dice.pick(LEAVES)],
      [depth > 0 ? 1 : 0, () => dice.pick(this.structs)],
      [depth > 0 ? 4 : 0, () => vec(this.type(0))],
      [depth > 1 ? 2 : 0, () => ref(this.type(depth - 1), dice.chance(0.8))],
    ]);
  }

  /** `scope` has the `variables`, and says whether it `makesOwners`. */
  place(scope, test) {
    return this.dice.pick(scope.variables.flatMap((variable) => within(variable)).filter(test));
  }

  value(scope, type, depth = 2) {
    const { dice } = this;
    const find = (wanted, test = () => true) =>
      this.place(scope, (place) => place.type.text === wanted.text && test(place)).text;
    const part = (inner) => this.value(scope, inner, depth - 1);
    const nested = depth > 0 ? 1 : 0;
    const isBorrowOfOwner = type === SHARED || type.target === OWNER;
    return dice.attempt([
      [3, () => `move(${find(type, ({ isOwn }) => isOwn)})`],
      [type.isMutable === false ? 3 : 0, () => find(type)],
      [
        type.target ? 4 : 0,
        () => `&${type.isMutable ? "mut " : ""}${find(type.target, (own) => own.isMutable || !type.isMutable)}`,
      ],
      [3, () => `${find(vec(type), ({ isMutable }) => isMutable)}.remove(0)`],
      [nested, () => `replace(&mut ${find(type, ({ isMutable }) => isMutable)}, ${part(type)})`],
      [nested * 6, () => this.call(scope, ({ result }) => result?.text === type.text, depth)],
      [nested * 2, () => `(${this.place(scope, (own) => own.type.result?.text === type.text).text})()`],
      [type.fields ? 3 : 0, () => `${type.text}(${type.fields.map(part).join(", ")})`],
      [type.element && type !== OWNER ? 3 : 0, () => `[${part(type.element)}, ${part(type.element)}]`],
      [type.result ? 4 : 0, () => this.lambda(scope, type, depth)],
      [
        isBorrowOfOwner && scope.makesOwners ? 9 : 0,
        () => (type === SHARED ? `&${this.owner()}[0]` : `&mut ${this.owner()}`),
      ],
    ]);
  }

  owner() {
    return this.owners[this.owners.push(`o${this.owners.length}`) - 1];
  }

  call(scope, test, depth) {
    const { name, params } = this.dice.pick(this.functions.filter(test));
    return `${name}(${params.map((type) => this.value(scope, type, depth - 1)).join(", ")})`;
  }

  lambda(scope, { result, isMutable }, depth) {
    need(depth > -4);
    const types = [0, 1].map(() => (isMutable ? this.type(1) : SHARED)).slice(this.dice.below(2));
    const variables = types.map((type) => ({ text: `c${this.count++}`, type, isMutable }));
    const lets = variables.map(
      ({ text, type }) => `let ${text} : ${type.text} = ${this.value(scope, type, depth - 1)}; `,
    );
    const captures = variables.map(({ text }) => `${isMutable ? "mut " : ""}move(${text})`);
    const inner = { variables: [...variables] };
    const change = isMutable && depth > 0 && this.dice.chance(0.4) ? this.statement(inner, 1) : "";
    const kept = variables.flatMap((variable) => within(variable)).filter(({ type }) => type === SHARED);
    const end = result === INDEX ? "0i" : this.dice.pick(kept).text;
    return `{ ${lets.join("")}lambda[${captures}]() -> ${result.text} { ${variables.map(useOf).join("")}${change}; ${end} } }`;
  }

  declare(scope, type, depth = 2) {
    const [text, value] = [`v${this.count++}`, this.value(scope, type, depth)];
    scope.variables.push({ text, type, isMutable: true, isOwn: true });
    return `let mut ${text} : ${type.text} = ${value}`;
  }

  statement(scope, depth = 2) {
    const target = (test = () => true) =>
      this.place(scope, (place) => place.isMutable && place.type !== TEXT && place.type !== OWNER && test(place));
    const into = (place, type = place.type) => [place.text, this.value(scope, type, depth)];
    const swap = ({ text, type }) =>
      `swap(&mut ${text}, &mut ${target((other) => other.type.text === type.text).text})`;
    const push = (place) => `${into(place, place.type.element).join(".push(")})`;
    return this.dice.attempt([
      [4, () => this.declare(scope, this.place(scope, ({ type }) => type !== TEXT && type !== OWNER).type, depth)],
      [2, () => this.declare(scope, need(this.dice.pick(this.functions).result), depth)],
      [4, () => into(target()).join(" <- ")],
      [3, () => push(target(({ type }) => type.element))],
      [1, () => swap(target())],
      [3, () => this.call(scope, () => true, depth)],
      [2, () => `print((${this.place(scope, ({ type }) => type.result).text})())`],
    ]);
  }

  /** The lines of `makers` that are accepted, one after another, in the program that `frame` puts around them. */
  grow(scope, makers, frame) {
    let lines = "";
    for (const make of makers) {
      const known = [...scope.variables];
      const longer = attempt(() => `${lines}  ${make()}\n`);
      if (longer && isAccepted(frame(longer))) lines = longer;
      else scope.variables = known;
    }
    return lines;
  }

  function(before) {
    const { dice } = this;
    const lent = () => ref(dice.chance(0.7) ? dice.pick(this.structs) : this.type(1), true);
    const params = [0, 1].slice(dice.pick([0, 1, 1])).map(() => (dice.chance(0.8) ? lent() : this.type()));
    const name = `f${this.count++}`;
    const variables = params.map((type, at) => ({ text: `p${at}`, type, isMutable: true, isOwn: true }));
    const scope = { variables };
    const head = `fun ${name}(${variables.map(({ text, type }) => `mut ${text} : ${type.text}`).join(", ")})`;
    const statements = Array(dice.pick([0, 0, 4, 8, 12])).fill(() => this.statement(scope));
    const lines = this.grow(scope, statements, (body) => `${before}${head} {\n${body}}\n`);
    const inside = this.place(scope, ({ type, text }) => type !== TEXT && !/^\(?@?p\d\)?$/.test(text)).type;
    const kinds = [inside, ref(inside, true), ref(inside, true), ref(inside, false), this.type()];
    const result = lines && dice.chance(0.7) ? undefined : dice.pick(kinds);
    const text = `${head}${result ? ` -> ${result.text}` : ""} {\n${lines}  ${result ? this.value(scope, result) : "()"}\n}\n`;
    need(isAccepted(before + text));
    this.functions.push({ name, params, result });
    return text;
  }

  /** A program for each part of what the function returns or was lent. */
  callers(items, { name, params, result }) {
    this.owners = [];
    const scope = { variables: [], makesOwners: true };
    const lets = [];
    const lend = (type) => {
      const isLent = type.target && !LEAVES.includes(type);
      lets.push(this.declare({ ...scope, variables: [] }, isLent ? type.target : type, 0));
      const text = /v\d+/.exec(lets.at(-1))[0];
      if (isLent) scope.variables.push({ text, type: type.target, isMutable: true, isOwn: true });
      return isLent ? `&${type.isMutable ? "mut " : ""}${text}` : `move(${text})`;
    };
    const call = `let mut result = ${name}(${params.map(lend).join(", ")})`;
    if (result) scope.variables.push({ text: "result", type: result, isMutable: true, isOwn: true });
    const owners = this.owners.filter((owner) => new RegExp(`\\b${owner}\\b`).test(lets.join()));
    const start = [...owners.map((owner) => `let mut ${owner} = ["a" + "b"]`), ...lets, call];
    const parts = scope.variables.flatMap((variable) => within(variable));
    return parts.flatMap((part) => {
      const taken = takeOut(part);
      if (!taken) return [];
      const use = useOf({ text: "part", type: taken.type, isMutable: true, isOwn: true });
      const lines = [`${items}fun main() {`, ...start, `let mut part = ${taken.text}`];
      return withMostDrops(lines.join("\n"), owners, `${use}\n}\n`) ?? [];
    });
  }

  programs() {
    let items = "";
    for (const text of ["A", "B"]) {
      const fields = Array.from({ length: 3 + this.dice.below(2) }, () => this.type(1));
      this.structs.push({ text, fields });
      items += `type ${text}\n${fields.map((field, at) => `  f${at} : ${field.text}\n`).join("")}`;
    }
    return Array.from({ length: 12 }).flatMap(() => {
      const added = attempt(() => this.function(items));
      items += added ?? "";
      return (added && attempt(() => this.callers(items, this.functions.at(-1)))) || [];
    });
  }
}

function takeOut({ text, type, isMutable, isOwn }) {
  if (type === TEXT || type === OWNER) return undefined;
  if (type.element && isMutable) return { text: `${text}.remove(0)`, type: type.element };
  return isOwn ? { text: `move(${text})`, type } : type.isMutable === false && { text, type };
}

/** The program with the drops of all owners but those that are refused, if that is accepted. */
function withMostDrops(start, owners, end) {
  const textWith = (dropped) => [start, ...dropped.map((owner) => `drop(${owner})`), end].join("\n");
  const first = start.split("\n").length + 1;
  const refused = errorsOf(textWith(owners)).map(({ loc }) => owners[loc.line - first]);
  const dropped = owners.filter((owner) => !refused.includes(owner));
  return dropped.length > 0 && !refused.includes(undefined) && isAccepted(textWith(dropped))
    ? textWith(dropped)
    : undefined;
}

const errorsOf = (text) => compile(text, { verifyEach: false }).errors;
const isAccepted = (text) => errorsOf(text).length === 0;

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error !== DEAD_END) throw error;
    return undefined;
  }
}

/** The accepted programs of one seed, and those of them in which the interpreter finds a fault. */
export function tryHolders(seed) {
  const [stream] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
  const programs = new Writer(new Dice({ nextInt: (_, last) => stream.next().value % (last + 1) })).programs();
  const faults = programs.flatMap((text) => {
    try {
      interpreted(text);
      return [];
    } catch (error) {
      if (!(error instanceof FatalError)) throw error;
      return [`// Seed ${seed}: ${error.diagnostic.message}\n${text}`];
    }
  });
  return { programs, faults };
}
