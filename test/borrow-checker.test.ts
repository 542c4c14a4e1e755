// What case files cannot say about the ownership checks: their words, and their verdicts on IR that no source gives.
import { describe, expect, test } from "vitest";
import { Diagnostics } from "../dialect/ir/diagnostics.ts";
import { opsWithin } from "../dialect/ir/graph.ts";
import { DEFAULT_OPTIONS } from "../passes/pass.ts";
import { STOPS } from "../passes/pipeline.ts";
import { Runner } from "../passes/runner.ts";
import { compile, compileOrThrow } from "./support/programs.ts";

const FILE = `
type File with Drop
  name : string
impl File
  trait Drop
    fun drop(mut& self : Self) -> () { print(&self.name) }`;

describe("messages", () => {
  test("a conflict marks the clash, the borrow and the later use, in the program's names", () => {
    const text = `fun f(mut p : (vec<string>, i32)) {
  let first = &p.0[0]
  p.0.push("x")
  print(first)
}`;
    expect(compile(text).rendered()).toMatchInlineSnapshot(`
      "test.ndy:3:3: error: cannot change \`p.0\` while \`p.0[…]\` is borrowed [borrow-conflict]
       3 |   p.0.push("x")
         |   ^^^^^^^^^^^^^
      test.ndy:2:15: note: \`p.0[…]\` is borrowed here
       2 |   let first = &p.0[0]
         |               -------
      test.ndy:4:9: note: the borrow is used later here, through \`first\`
       4 |   print(first)
         |         -----
      help: do this after the borrow's last use, or keep a copy of \`p.0[…]\` instead of a borrow
      "
    `);
  });

  test.each([
    [
      "let mut r = &t; for(i from 0 to 2) { s <- t; print(r); r <- &s }",
      "`s` is borrowed here, in an earlier iteration of the loop",
    ],
    [
      "let r = &s; while(c) { print(r); s <- t }",
      "the borrow is used later here, through `r`, in the next iteration of the loop",
    ],
    ["let r = if(c) { &s } else { &t }; s <- t; print(r)", "`s` is borrowed here, in one branch only"],
    ["while(c) { print(move(file)) }", "`file` is moved here, in an earlier iteration of the loop"],
    ["if(c) { drop(file) }; print(&file)", "`file` is dropped here, in one branch only"],
    ["if(c) { drop(s) } else { drop(s) }; print(s); print(s)", "`s` is used after it was dropped"],
    ["let r = &mut s; let v = @r; v <- t", "cannot assign to `v`: `v` is a view"],
    ["let f = lambda() { s <- t }", "capture it as `lambda[&mut s]` to change the original"],
    ["t <- s", "declare the parameter as `mut t`"],
    [
      "let twin = file; print(&twin)",
      "borrow it with `&file`, or give it away with `move(file)`, or declare `type File with Copy | Drop`",
    ],
    ["let r = &s; drop(@r)", "leave out `move` to copy it, or borrow it\n"],
    ["let f = lambda(x : string) { &x }", "return the value itself, or borrow from a parameter that is a borrow"],
  ])("%s", (body, words) => {
    const { errors, rendered } = compile(`fun f(mut s : string, t : string, file : File, c : bool) { ${body} }${FILE}`);
    expect(errors).toHaveLength(1);
    expect(rendered()).toContain(words);
  });
});

describe("IR that the front end never makes", () => {
  /** The errors after `edit` has changed the ops of `f`, which it gets by name. */
  function errorsAfter(text, edit) {
    const module = compileOrThrow(text, { until: [] });
    edit((name) => opsWithin(module.lookup("f")).filter((op) => op.name === `nadyaCore.${name}`));
    const diagnostics = new Diagnostics();
    new Runner(module, DEFAULT_OPTIONS, diagnostics).runPipeline(STOPS.checked);
    return diagnostics.all().map(({ code, notes }) => `${code}: ${notes[0]?.message}`);
  }

  test.each([
    [
      'fun f(mut r : &string) { while(true) { let s = "s"; print(r); r <- &s } }',
      "borrow-outlives-owner: `s` is made anew here",
    ],
    [
      'fun f(mut r : &string, c : bool) { if(c) { let s = "s"; r <- &s }; print(r) }',
      "borrow-outlives-owner: it is used where `s` may never have been made",
    ],
  ])("without scope ends: %s", (text, error) => {
    const eraseEnds = (ops) => {
      for (const end of ops("scope_end")) end.erase();
    };
    expect(errorsAfter(text, eraseEnds)).toEqual([error]);
  });

  test("an element that is used after its vec has changed", () => {
    const text = "fun f(mut v : vec<i32>) -> i32 { v <- [1]; v[0] }";
    expect(errorsAfter(text, (ops) => ops("assign")[0].moveBefore(ops("element")[0].next))).toEqual([
      "borrow-conflict: it changes here",
    ]);
  });

  test("an element of a moved vec that is only named", () => {
    const text = "fun f(v : vec<i32>) { drop(v); v[0]; () }";
    expect(errorsAfter(text, (ops) => ops("copy")[0].erase())).toEqual(["use-after-move: `v` is dropped here"]);
  });
});
