// The requests of `ndc lsp`, and its life cycle.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inFolder, ROOT, run } from "../support/programs.ts";
import { need } from "../support/tools.ts";
import { applied, withServer } from "./client.ts";

const SHAPES = `type Box with Copy
  side : f64
  private
    secret : i32
trait Sized
  fun size(&self) -> f64
impl Box
  fun new(side : f64) -> Self { Box(side = side, secret = 0) }
  fun grow(mut& self, by : f64, times : i32 = 1) { self.side += by }
  trait Sized
    fun size(&self) -> f64 { self.side }
`;
const HEAD = "module lib.shapes\nlet mut box = Box.new(side = 1.0)\n";
const FILES = {
  "nadya-project.yml": "project: { name: a }\n",
  "lib/shapes.ndy": SHAPES,
  "other.ndy": "module lib.shapes\nfun f(&b : Box) -> f64 { b.size() + b.side }\n",
};

test("completion offers names, fields, methods and modules", () =>
  withServer(FILES, async ({ ask }) => {
    const labels = async (line) => (await ask("completion", HEAD + line)).map(({ label }) => label);
    for (const line of ["box.»", "print(max(1.0, box.s»", "if(box.»", 'print($"{box.»}")'])
      expect(await labels(line), line).toEqual(["side", "new", "grow", "size"]);
    expect(await labels("print(b»)")).toEqual(expect.arrayContaining(["box", "Box", "shapes", "matmul", "while"]));
    expect(await labels("fun f(n : i32) {\n  [n].»\n}")).toContain("push");
    expect(await labels("shapes.»")).toEqual(["Box"]);
    expect(await labels("fun f(a : B») {}")).toEqual(expect.arrayContaining(["Box", "tensor"]));
    expect(await labels("module lib.»")).toEqual(["shapes"]);
    expect(await labels("module core.»")).toContain("Map");
    expect(await labels("// box.»")).toEqual([]);
  }));

test("signature help follows the argument", () =>
  withServer(FILES, async ({ ask }) => {
    const active = async (line) => {
      const { signatures, activeParameter } = await ask("signatureHelp", HEAD + line);
      return signatures[0].parameters[activeParameter].label;
    };
    expect(await active("box.grow(»")).toBe("by : f64");
    expect(await active("box.grow(max(1.0, 2.0), »)")).toBe("times : i32 = 1");
    expect(await active("box.grow(times = 2»)")).toBe("times : i32 = 1");
    expect(await ask("signatureHelp", `${HEAD}box.side»`)).toBeNull();
  }));

test("references and renaming reach every file of the project", () =>
  withServer(FILES, async ({ ask, uriOf }) => {
    const found = await ask("references", `${HEAD}print(box.si»de)`, { context: { includeDeclaration: false } });
    expect(found.map(({ uri, range }) => `${uri.split("/").at(-1)}:${range.start.line}`)).toEqual([
      ...[7, 8, 10].map((line) => `shapes.ndy:${line}`),
      "main.ndy:2",
      "other.ndy:1",
    ]);
    const renamed = async (text, newName, name = "main.ndy") => {
      const { changes } = await ask("rename", text, { newName });
      return applied(FILES[name] ?? text.replace("»", ""), changes[uriOf(name)]);
    };
    for (const name of ["lib/shapes.ndy", "other.ndy"])
      expect(await renamed(`${HEAD}print(box.»size())`, "area", name)).toBe(FILES[name].replaceAll("size", "area"));
    expect(await renamed(`${HEAD}let f = lambda[&box]() { »box.side }`, "b")).toBe(
      `${HEAD}let f = lambda[&b]() { b.side }`.replace("box", "b"),
    );
    expect(await renamed("fun f(&»a : i32) -> &i32 from a { a }\nf(a = &1)", "z")).toBe(
      "fun f(&z : i32) -> &i32 from z { z }\nf(z = &1)",
    );
    await expect(renamed("let a = 1\nlet »b = 2\nprint(a + b)", "a")).rejects.toThrow("hide");
    await expect(renamed(`${HEAD}box.»grow(1.0)`, "new")).rejects.toThrow("error");
    await expect(renamed("let a = Some(1).»unwrap()", "b")).rejects.toThrow("core library");
    await expect(renamed("let »a = 1", "if")).rejects.toThrow("cannot be a name");
  }));

test("the outline, quick fixes and formatting", () =>
  withServer(FILES, async ({ ask }) => {
    expect((await ask("documentSymbol", SHAPES)).map(({ name }) => name).join()).toBe(
      "Box,side,secret,Sized,size,impl Box,new,grow,Sized,size",
    );
    for (const [text, fixed] of [
      ["let count = 1\nprint(»cuont)", "let count = 1\nprint(count)"],
      ["let a, b = 1, 2\n»b <- 2", "let mut a, b = 1, 2\nb <- 2"],
      ["fun f(a : i32) { »a <- 2 }", "fun f(mut a : i32) { a <- 2 }"],
      ['»print(trim(" a"))', 'module core.Text\nprint(trim(" a"))'],
      ['let s = "a"\nlet t = move(s)\n»print(s)', 'let s = "a"\nlet t = s\nprint(s)'],
    ]) {
      const [{ edit }] = await ask("codeAction", text, { context: { diagnostics: [] } });
      expect(applied(text.replace("»", ""), Object.values(edit.changes)[0])).toBe(fixed);
    }
    expect(applied("print( 1+2 )", await ask("formatting", "print( 1+2 )"))).toBe("print(1 + 2)\n");
    expect(await ask("formatting", "print( 1+")).toEqual([]);
  }));

test("the life cycle, odd URIs and byte order marks are as the protocol says", () =>
  withServer(
    {},
    async ({ client, server, start, open }) => {
      const hover = () => client.sendRequest("textDocument/hover", {});
      await expect(hover()).rejects.toMatchObject({ code: -32002 });
      await start();
      await expect(start()).rejects.toMatchObject({ code: -32600 });
      expect(await open("caf%E9.ndy", "\uFEFFprint(x)")).toMatchObject([
        { range: { start: { line: 0, character: 7 } } },
      ]);
      await client.sendRequest("shutdown");
      await expect(hover()).rejects.toMatchObject({ code: -32600 });
      await client.sendNotification("exit");
      expect((await server).exitCode).toBe(0);
    },
    { isStarted: false },
  ));

const nvim = need("nvim");
const SESSION = `
local id = vim.lsp.start_client({ cmd = { "${process.execPath}", "${ROOT}/dist/ndc.js", "lsp" }, root_dir = vim.fn.getcwd() })
vim.lsp.buf_attach_client(0, id)
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
io.stdout:write(vim.diagnostic.get(0)[1].message)
vim.api.nvim_buf_set_lines(0, 1, 2, true, { "print( count )" })
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end))
vim.api.nvim_win_set_cursor(0, { 1, 5 })
vim.lsp.buf.rename("total")
assert(vim.wait(60000, function() return vim.fn.getline(1):find("total") ~= nil end))
local answers = vim.lsp.buf_request_sync(0, "textDocument/formatting", vim.lsp.util.make_formatting_params(), 60000)
vim.lsp.util.apply_text_edits(answers[id].result, vim.api.nvim_get_current_buf(), "utf-16")
vim.cmd("write")
`;

test.skipIf(!nvim)("Neovim shows an error, sees it mended, renames and formats", () =>
  inFolder(
    async (cwd) => {
      const env = { XDG_CACHE_HOME: cwd, XDG_STATE_HOME: cwd };
      const { stdout } = await run(nvim, ["--headless", "--clean", "-n", "a.ndy", "+luafile session.lua", "+qa!"], {
        cwd,
        env,
        stdin: "ignore",
      });
      expect(stdout).toContain("did you mean `count`?");
      expect(readFileSync(join(cwd, "a.ndy"), "utf8")).toBe("let total = 1\nprint(total)\n");
    },
    { "a.ndy": "let count = 1\nprint(cuont)\n", "session.lua": SESSION },
  ),
);
