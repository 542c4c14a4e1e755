// Random statements and functions. They are well typed; whether ownership allows them is for the checker to say.
import { need } from "./dice.ts";
import {
  agreesOnCalls,
  callOfHelper,
  callOfValue,
  condition,
  exit,
  expression,
  lambdaHead,
  typed,
} from "./expressions.ts";
import { statement } from "./program.ts";
import { Scope } from "./scope.ts";
import { drawPalette, INT, mutable, option, STRING, shared, TAG, TENSOR } from "./types.ts";

const DEEPEST = 3;

function block(scope, length = 1 + scope.dice.below(3)) {
  const statements = Array.from({ length }, () => anyStatement(scope));
  if (scope.depth > 0 && scope.dice.chance(0.2))
    statements.push(
      scope.dice.attempt([
        [9, () => leave(scope)],
        [1, mark(scope)],
      ]),
    );
  return statements;
}

const mark = (scope) => () => statement(`print("${scope.fresh("at")}")`);
const leave = (scope) => statement([`if(${condition(scope)}) {`, "}"], [[statement(exit(scope, 1))]]);

function anyStatement(scope) {
  const { dice } = scope;
  const line = (text) => () => statement(text());
  const value = (type) => expression(scope, type, dice.pick([1, 1, 2]));
  const nested = (weight) => (scope.depth < DEEPEST ? Math.ceil(weight / (scope.depth + 1)) : 0);
  const writable = (fits, text) => line(() => text(scope.place(fits, "isWritable")));
  const used = (name) => line(() => `${name}(${value(scope.place().type)})`);
  const twice = (type) => `twice(${value(type)}, ${value(type)})`;
  const partner = ({ type }) => scope.placeOf(type, "isWritable").text;
  return dice.attempt([
    [16, () => declaration(scope)],
    [3, () => view(scope)],
    [scope.nadya(4), () => destructuring(scope)],
    [nested(scope.nadya(16)), () => closure(scope)],
    [10, line(() => `print(&${scope.place().text})`)],
    [4, used("eat")],
    [1, used("ignore")],
    [1, used("pass")],
    [2, line(() => twice(scope.place((type) => agreesOnCalls(scope, type)).type))],
    [2, line(() => `drop(${scope.place((type) => !scope.forRust || !type.isTrivial, "isMovable").text})`)],
    [14, writable(undefined, ({ text, type }) => `${text} <- ${value(type)}`)],
    [scope.nadya(3), line(() => tupleAssignment(scope, value))],
    [3, writable(undefined, (place) => `swap(&mut ${place.text}, &mut ${partner(place)})`)],
    [
      3,
      writable(
        (type) => !type.holdsMutable && agreesOnCalls(scope, type),
        ({ text, type }) => `put(&mut ${text}, ${value(type)})`,
      ),
    ],
    [
      4,
      writable(
        (type) => type === TAG,
        ({ base }) => `${base}.grow(${value(INT)})`,
      ),
    ],
    [
      scope.nadya(3),
      writable(
        (type) => type === INT || type === TENSOR || type === TAG,
        ({ text, type }) => `${text} += ${value(type)}`,
      ),
    ],
    [
      scope.nadya(2),
      writable(
        (type) => type === STRING,
        ({ text }) => `${text} += "!"`,
      ),
    ],
    [
      scope.nadya(3),
      writable(
        (type) => type === TENSOR,
        ({ base }) => `${base}[0:2] <- ${scope.placeOf(TENSOR).base}[1:3]`,
      ),
    ],
    [
      8,
      writable(
        ({ kind }) => kind === "vec",
        (place) => vecMethod(scope, place),
      ),
    ],
    [12, line(() => `eat(${callOfValue(scope, () => true, value)})`)],
    [6, line(() => callOfHelper(dice.pick(scope.helpers), scope))],
    [2, mark(scope)],
    [nested(8), () => branch(scope)],
    [nested(7), () => loop(scope)],
    [nested(12), () => loopOverVec(scope)],
    [nested(14), () => match(scope)],
    [nested(2), () => statement(["{", "}"], [block(scope.inner())])],
  ]);
}

function tupleAssignment(scope, value) {
  const places = [0, 1].map(() => scope.place(({ kind }) => kind !== "fn", "isWritable"));
  return `(${places.map(({ text }) => text).join(", ")}) <- (${places.map(({ type }) => value(type)).join(", ")})`;
}

function declaration(scope, type = scope.dice.pick(scope.palette)) {
  const { dice } = scope;
  const value = expression(scope, type, 1);
  const isWritable = dice.chance(0.85);
  // Rust keeps every variable to the end of its block, which matters if a drop uses a borrow.
  const isScoped = scope.forRust ? type.text.includes("Guard") : dice.chance(0.12);
  const name = scope.declare(scope.fresh("v"), type, { isWritable });
  const text = `${isScoped ? "attr[Scoped] " : ""}let ${isWritable ? "mut " : ""}${name} : ${type.text} = ${value}`;
  return statement(text, [], { declares: [name] });
}

function view(scope) {
  const { text, type } = scope.place((_, place) => place.text.startsWith("@"));
  const name = scope.declareView(type);
  return statement(`let ${name} = ${text}`, [], { declares: [name] });
}

function destructuring(scope) {
  const type = scope.dice.pick(scope.palette.filter(({ kind }) => kind === "tuple"));
  const value = `pass(${expression(scope, type)})`;
  const bind = (part) => (scope.dice.chance(0.3) ? "_" : scope.declare(scope.fresh("v"), part, { isWritable: false }));
  const declares = type.parts.map(bind);
  return statement(`let (${declares.join(", ")}) = ${value}`, [], { declares });
}

function closure(scope) {
  const type = scope.dice.pick(scope.palette.filter(({ kind }) => kind === "fn"));
  const { head, body } = lambdaHead(scope, type);
  const statements = block(body);
  const result = typed(body, type.parts[1], expression(body, type.parts[1], 1));
  const name = scope.fresh("v");
  const text = [`let mut ${name} : ${type.text} = ${head}`, `  ${result}\n}`];
  // The body's statements may be taken out, and the result must do without them.
  const locals = statements.flatMap(({ declares = [] }) => declares);
  need(!locals.some((local) => new RegExp(`\\b${local}\\b`).test(text[1])));
  return statement(text, [statements], { declares: [scope.declare(name, type)] });
}

function vecMethod(scope, { base, type }) {
  const item = () => expression(scope, type.parts[0]);
  return scope.dice.attempt([
    [3, () => `${base}.push(${item()})`],
    [1, () => `${base}.insert(0, ${item()})`],
    [2, () => `if(len(&${base}) > 1) { eat(${base}.${scope.dice.pick(["pop()", "remove(0)"])}) }`],
  ]);
}

function branch(scope) {
  const head = `if(${condition(scope)}) {`;
  const taken = block(scope.inner());
  if (scope.dice.chance(0.15)) taken.push(statement(exit(scope, 1)));
  return scope.dice.chance(0.5)
    ? statement([head, "}"], [taken])
    : statement([head, "} else {", "}"], [taken, block(scope.inner())]);
}

function loop(scope) {
  const counter = scope.fresh("k");
  const body = scope.inner({ isInLoop: true, counters: [...scope.counters, counter] });
  const head = scope.dice.attempt([
    [2, () => `for(${counter} from 0 to (seed + ${scope.dice.below(4)}) % 4) {`],
    [
      1,
      () =>
        `let mut ${counter} = 0\nwhile(${counter} < 2 || (${counter} < 3 && (${condition(scope)}))) {\n  ${counter} += 1`,
    ],
  ]);
  return statement([head, "}"], [block(body)]);
}

function loopOverVec(scope) {
  const { text, type, isWritable } = scope.place(({ kind }) => kind === "vec");
  const body = scope.inner({ isInLoop: true });
  if (!scope.forRust && scope.dice.chance(0.5)) {
    const item = body.declare(scope.fresh("v"), shared(type.parts[0]), { isWritable: false });
    const items = `iter(&${text})${scope.dice.pick(["", ".filter(lambda(item) { len(toStr(item)) % 3 > 0 })", ".map(lambda(item) { item })"])}`;
    return statement([`for((_, ${item}) in ${items}.enumerate()) {`, "}"], [block(body)]);
  }
  const head =
    isWritable && scope.dice.chance(0.5)
      ? `${body.declare(scope.fresh("v"), mutable(type.parts[0]), { isWritable: false })} in &mut ${text}`
      : `${body.declareView(type.parts[0])} in ${text}`;
  return statement([`for(${head}) {`, "}"], [block(body)]);
}

function match(scope) {
  const { text, type, isWritable } = scope.place(({ kind }) => kind === "option" || kind === "chain");
  const arm = scope.inner();
  const own = (part) => arm.declare(scope.fresh("v"), part, { isWritable: false });
  const [subject, bind] = scope.dice.attempt([
    [2, () => [text, (part) => arm.declareView(part)]],
    [isWritable ? 2 : 0, () => [`&mut ${text}`, (part) => own(mutable(part))]],
    [2, () => [`pass(${need(agreesOnCalls(scope, type)) && expression(scope, type, 1)})`, own]],
  ]);
  const [item] = type.parts;
  const pattern = type.kind === "option" ? `Some ${bind(item)}` : `Link (${bind(item)}, ${bind(type)})`;
  const guard = !scope.forRust && scope.dice.chance(0.6) ? ` if(${condition(arm)})` : "";
  return statement(
    [`match ${subject} with\n| ${pattern}${guard} -> {`, "}\n| _ -> {", "}"],
    [block(arm), block(scope.inner(), 1)],
  );
}

/** Rust needs lifetimes here: `'a` for shared borrows and `'b` for the rest say what Nadya assumes, for these types. */
const hasRustSignature = (type) => type.depth < 2 || (type.kind === "mutable" && !type.parts[0].holdsMutable);

function helper(outer) {
  const { dice, palette, forRust } = outer;
  const scope = outer.inner({ depth: 0 });
  const types = [...palette, mutable(dice.pick(palette))].filter((type) => !forRust || hasRustSignature(type));
  const parameters = Array.from({ length: 1 + dice.below(3) }, () => dice.pick(types));
  const declared = parameters.map((type) => {
    const isWritable = dice.chance(0.5);
    return `${isWritable ? "mut " : ""}${scope.declare(scope.fresh("p"), type, { isWritable })} : ${type.text}`;
  });
  const results = [...types, ...types.map(option)].filter((type) => agreesOnCalls(scope, type));
  scope.result = dice.chance(0.75) ? dice.pick(results) : undefined;
  const body = block(scope, 1 + dice.below(3));
  if (scope.result) {
    // If the result is refused, a parameter that nothing else names stands in for it.
    const plain = () => (scope.result.depth > 0 ? "spare" : expression(outer.inner({ helpers: [] }), scope.result, 0));
    const fallback = scope.result.kind === "option" ? "None" : plain();
    if (fallback === "spare") declared.push(`spare : ${scope.result.text}`);
    if (fallback === "spare") parameters.push(scope.result);
    body.push(
      scope.dice.attempt([
        [99, () => statement(expression(scope, scope.result), [], { fallback })],
        [1, () => statement(fallback, [], { isNeeded: true })],
      ]),
    );
  }
  const name = outer.fresh("helper");
  outer.helpers = [...outer.helpers, { name, parameters, result: scope.result }];
  const head = `fun ${name}#(seed : i32, ${declared.join(", ")})${scope.result ? ` -> ${scope.result.text}${from(scope, declared, parameters)}` : ""} {`;
  return statement([head, "}"], [body], { declares: [name] });
}

/** Rust would need one lifetime for all shared borrows, where a parameter has room to store them. */
function from({ dice, result, forRust }, declared, parameters) {
  if (result.depth === 0 || dice.chance(0.3) || (forRust && parameters.some(({ depth }) => depth > 1))) return "";
  const names = declared.map((text) => /(\w+) :/.exec(text)[1]).filter((name) => name === "spare" || dice.chance(0.5));
  return ` from ${names.join(", ") || "seed"}`;
}

export function drawProgram(dice, forRust) {
  const scope = new Scope(dice, drawPalette(dice, forRust), forRust);
  const helpers = Array.from({ length: dice.pick([0, 1, 1]) }, () => helper(scope));
  const variables = scope.palette.map((type) =>
    dice.attempt([
      [99, () => declaration(scope, type)],
      [1, mark(scope)],
    ]),
  );
  const body = [...variables, ...block(scope, 4 + dice.below(4))];
  const last = scope.places.filter(({ text, root }) => text === root && dice.chance(0.4));
  body.push(...last.map(({ text }) => statement(`print(&${text})`)));
  return [...helpers, statement(["fun run#(seed : i32) {", "}"], [body], { isNeeded: true })];
}
