// The nets that other tests rely on do catch faults: the interpreter and the sanitizers, on IR that is broken by hand.
import { describe, expect, test } from "vitest";
import { interpret } from "../dialect/interpreter/machine.ts";
import { Builder } from "../dialect/ir/builder.ts";
import { Diagnostics } from "../dialect/ir/diagnostics.ts";
import { opsWithin } from "../dialect/ir/graph.ts";
import { printModule } from "../dialect/text/printer.ts";
import { DEFAULT_OPTIONS } from "../passes/pass.ts";
import { Runner } from "../passes/runner.ts";
import { buildModule } from "../tools/native/session.ts";
import { compile, compileOrThrow, interpreted, native, runBytes } from "./support/programs.ts";

const PROGRAM = `fun first(&t : tensor<i32, 1>) -> &i32 { &t[0] }
fun work() {
  let t = tensor((100,), 7)
  let r = first(&t)
  print(@r)
}
work()
`;

/** The program with its drops in, and the drop of `t` tampered with. */
function broken(tamper) {
  const module = compileOrThrow(PROGRAM, { until: "dropsIn" });
  const ops = opsWithin(module.lookup("work"));
  tamper(
    ops.find((op) => op.name === "nadyaCore.drop"),
    ops.find((op) => op.name === "func.call"),
    module,
  );
  return module;
}

const leak = (drop) => drop.erase();
const dropEarly = (drop, call) => drop.moveBefore(call.next);
const dropTwice = (drop, _, module) => Builder.before(module, drop).create("nadyaCore.drop", drop.operands);
const useAfter = (name) => (drop, _, module) => {
  const builder = Builder.before(module, drop);
  builder.create(name, drop.operands);
  builder.create("nadyaCore.dim", drop.operands, { axis: 0 });
};

describe("the interpreter stops at", () => {
  test.each([
    ["a leak", leak, /^leak/, 3],
    ["a dangling borrow", dropEarly, /^dangling borrow/, 5],
    ["a double drop", dropTwice, /^double drop/, 5],
    ["a use after a move", useAfter("nadyaCore.move"), /^use after move/, 5],
    ["a use after a drop", useAfter("nadyaCore.drop"), /^use after drop/, 5],
  ])("%s", (_, tamper, message, line) => {
    const diagnostic = expect.objectContaining({
      message: expect.stringMatching(message),
      loc: expect.objectContaining({ line }),
    });
    expect(() => interpret(broken(tamper), { write: () => {} })).toThrow(expect.objectContaining({ diagnostic }));
  });
});

describe("--sanitize=address catches, in generated code,", () => {
  test.each([
    ["a leak", leak, /LeakSanitizer: detected memory leaks/],
    ["a use after free", dropEarly, /heap-use-after-free.*#0 \S+ in ndy\.work/s],
  ])("%s", async (_, tamper, report) => {
    const [module, options] = [broken(tamper), { ...DEFAULT_OPTIONS, sanitize: true }];
    new Runner(module, options, new Diagnostics()).runPipeline();
    const program = await buildModule(module, { product: "executable", options });
    // A stale copy of the pointer in a dead frame would hide the leak.
    const { stderr, exitCode } = await runBytes(program, [], { env: { LSAN_OPTIONS: "use_stacks=0:use_registers=0" } });
    expect(stderr).toMatch(report);
    expect(exitCode).not.toBe(0);
  });
});

describe("IR that was edited after the checks", () => {
  const dump = (text, options) => printModule(compileOrThrow(text, options), { locations: false });
  const errorsOf = (text) => compile(text, { file: "a.mlir", level: 2, until: "end" }).errors;

  test("cannot be made wrong by a mark of the first release", async () => {
    const source =
      "let n = 9 + len(args())\nlet m = reshape(arange(n * n), (n, n))\nprint(sum(transpose(m)[0, :]))\nprint(transpose(m * m))";
    const text = dump(source, { until: "interpretable", level: 1 })
      .replaceAll(/(nadyaCore.drop %\S+) :/g, "$1 {recycle, spare} :")
      .replaceAll(" } : tensor", " } {nadyaCore.fused, nadyaCore.joined, nadyaCore.stack} : tensor");
    expect(text).toContain("{recycle, spare}");
    expect(await native(text, { file: "a.mlir", level: 2, sanitize: true })).toEqual(interpreted(source));
  });

  test("gets a located error for a tensor in the frame that is returned", () => {
    const text = `module attributes {nadyaCore.stage = "lower-tensors"} {
      func.func @f() -> tensor<?xf64> {
        %n = arith.constant 3 : index
        %t = "nadyaCore.alloca"(%n) : (index) -> tensor<?xf64>
        func.return %t : tensor<?xf64>
      }
    }`;
    expect(errorsOf(text)).toMatchObject([{ code: "invalid-ownership", loc: { line: 4 } }]);
  });

  test("gets one for a dangling borrow that only inlining shows", () => {
    const source = 'fun same(&s : string) -> &string { s }\nlet s = "a"\nprint(same(&s))';
    const lines = dump(source, { until: "dropsIn" }).split("\n");
    const [drop] = lines.splice(
      lines.findLastIndex((line) => line.includes("nadyaCore.drop %s")),
      1,
    );
    lines.splice(lines.findIndex((line) => line.includes("func.call")) + 1, 0, drop);
    expect(errorsOf(lines.join("\n"))).toMatchObject([{ code: "invalid-ownership" }]);
  });
});
