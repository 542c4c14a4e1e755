// Format strings against Python's `format`, on random specifications and values.
import fc from "fast-check";
import { expect, test } from "vitest";
import { interpreted, native, run } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const python = need("/usr/bin/python3", "python3");
const COUNT = 2000;

const maybe = (arbitrary) => fc.oneof(fc.constant(""), arbitrary);
const among = (text) => fc.constantFrom(...text);
const joined = (...parts) => fc.tuple(...parts).map((drawn) => drawn.join(""));
const precision = fc.oneof(fc.nat(4), fc.nat(20)).map((digits) => `.${digits}`);
const specification = (sign, ending) =>
  joined(
    maybe(joined(maybe(among("*0 x<é+:😀")), among("<>^"))),
    sign,
    maybe(among("0")),
    maybe(fc.integer({ min: 1, max: 24 })),
    ending,
  );

const plus = maybe(among("+"));
const asFloat = joined(maybe(precision), among("feg"));
const INTEGERS = { i8: [8, true], u8: [8, false], i32: [32, true], i64: [64, true], u64: [64, false] };

const integer = fc.constantFrom(...Object.entries(INTEGERS)).chain(([type, [bits, isSigned]]) =>
  fc.tuple(fc.bigInt(), specification(plus, fc.oneof(maybe(among("dxb")), asFloat))).map(([drawn, written]) => {
    const value = (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, drawn);
    return { ours: `${value}${type}`, theirs: String(value), written };
  }),
);

const decimal = fc
  .tuple(fc.integer({ min: -99999, max: 99999 }), fc.integer({ min: -9, max: 6 }))
  .map(([digits, power]) => Number(`${digits}e${power}`));
const real = fc.oneof(
  decimal,
  decimal,
  fc.double(),
  fc.constantFrom(0, -0, 0.5, 2.5, 9.9999995, 1e16, 1e-5, Number.NaN, Infinity, -Infinity),
);
const float = fc
  .tuple(real, fc.boolean(), specification(plus, fc.oneof(asFloat, maybe(precision))))
  .map(([drawn, isSingle, written]) => {
    const value = isSingle ? Math.fround(drawn) : drawn;
    const digits = Object.is(value, -0) ? "-0e0" : value.toExponential();
    const ours = digits.replace("Infinity", "INF").replace("NaN", "NAN");
    // With neither letter nor precision, a float is as `toStr` gives it, which is Python's `f`.
    const meant = /(\.\d+|[feg])$/.test(written) ? written : `${written}f`;
    return { ours: isSingle ? `cast<f32>(${ours})` : ours, theirs: `float("${digits}")`, written, meant };
  });

const string = fc
  .tuple(fc.string({ unit: among("ab -0é字😀"), maxLength: 8 }), specification(fc.constant(""), maybe(precision)))
  .map(([text, written]) => ({ ours: `"${text}"`, theirs: `"${text}"`, written }));

test.skipIf(!python)(`${COUNT} holes give what Python gives`, async () => {
  const holes = fc.sample(fc.oneof(integer, float, float, string), { seed: 1, numRuns: COUNT });
  const script = holes.map(
    ({ theirs, written, meant = written }) => `print("[" + format(${theirs}, "${meant}") + "]")`,
  );
  const wanted = await run(python, ["-X", "utf8", "-"], { input: script.join("\n") });
  expect(wanted.stdout.split("\n")).toHaveLength(COUNT + 1);

  const lines = holes.map(({ ours, written }) => `  let x = ${ours}; print($"[{x:${written}}]")`);
  const parts = Array.from(
    { length: COUNT / 50 },
    (_, part) => `fun part${part}() {\n${lines.slice(50 * part, 50 * part + 50).join("\n")}\n}\npart${part}()`,
  );
  const labelled = ({ stdout }) => stdout.split("\n").map((text, index) => `${lines[index]} ${text}`);
  expect(labelled(interpreted(parts.join("\n"), { verifyEach: false }))).toEqual(labelled(wanted));
  expect(labelled(await native(parts.join("\n"), { verifyEach: false }))).toEqual(labelled(wanted));
});
