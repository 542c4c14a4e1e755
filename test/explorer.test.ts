// `ndc report`, in real headless Chromium.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { inFolder, ndc, ROOT } from "./support/programs.ts";
import { need } from "./support/tools.ts";

const executablePath = need("chromium", "chromium-browser");

describe.skipIf(!executablePath)("the explorer", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  const visit = (program, exitCode, look, { flags = [], files = {}, viewport } = {}) =>
    inFolder(
      async (cwd) => {
        expect((await ndc(["report", "a.ndy", "-o", "page.html", ...flags], { cwd })).exitCode).toBe(exitCode);
        const page = await browser.newPage({ offline: true, viewport });
        const events = [];
        page
          .on("pageerror", (error) => events.push(error.message))
          .on("request", (request) => events.push(request.url()));
        const url = pathToFileURL(join(cwd, "page.html")).href;
        await page.goto(url);
        await look(page, (selector) => page.locator(selector).allTextContents());
        expect(events).toEqual([url]);
      },
      { "a.ndy": program, ...files },
    );

  test("shows lives, copies and drops, ties source to ops, and steps by keyboard", () =>
    visit(readFileSync(join(ROOT, "examples/example.ndy"), "utf8"), 0, async (page, texts) => {
      expect(await texts("#source-28 .hint")).toEqual(["copy, removed"]);
      expect(await texts("#source-12 .hint")).toEqual(["copy, kept", "copy, kept"]);
      expect(await texts("#source-34 .code")).toEqual(["  print(&voice.samples + &noise.samplesdrop noisedrop voice)"]);
      expect(await texts("#source-33 .lane.alive")).toEqual(["◆", ""]);
      await page.click("#source-27");
      await page.keyboard.press("ArrowDown");
      expect((await texts("#ir .related")).join()).toContain("nadyaCore.copy %voice");
      expect(await texts("#alive .hint")).toEqual(["voice : Signal", "noise : Signal"]);
      await page.click("#ir .row:has-text('nadyaCore.drop %noise')");
      expect(await page.getAttribute("#source [aria-selected]", "id")).toBe("source-34");
      for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
      expect(await page.inputValue("#pass")).toBe("5. elide-copies");
      expect((await texts("#ir .removed")).join()).toContain("nadyaCore.copy");
      const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      const light = await paper();
      await page.emulateMedia({ colorScheme: "dark" });
      expect(await paper()).not.toBe(light);
      await page.click("#theme");
      expect(await paper()).toBe(light);
    }));

  test("draws a clash, and keeps source text as text", () => {
    const first = 'let mut s = "</script><img src=x onerror=alert(1)><!-- /* script */ $&"';
    return visit(`${first}\nlet r = &s\ns <- ""\nprint(r)\n`, 1, async (page, texts) => {
      expect(await texts("#source-0 .code")).toEqual([first.replace(" s ", " s● ")]);
      expect(await page.locator("img").count()).toBe(0);
      expect(await texts(".lane.clash")).toEqual(["○", "!", "○"]);
    });
  });

  const TAG = `type Tag with Copy | Drop
  name : string
impl Tag
  trait Copy
    fun copy(&self) -> Self { print("copy"); Tag(self.name) }
  trait Drop
    fun drop(mut& self) { print("drop") }
fun show(&t : Tag) { print(&t.name) }
`;
  /** A program starts at row 8. */
  const labelsOf = (program, row, flags = []) => {
    let labels;
    const look = async (_, texts) => {
      labels = await texts(`#source-${row} :is(.hint:not(.push), .why)`);
    };
    return visit(TAG + program, 0, look, { flags }).then(() => labels);
  };

  test.each([
    [
      "why a copy is kept",
      'let a = Tag("a")\nlet mut b = a\nb.name <- "b"\nshow(&a); show(&b)',
      9,
      [],
      ["copy, kept", "the copy is changed or kept at line 11; `a` is used again at line 12"],
    ],
    [
      "a function that nothing calls",
      "fun unused(&t : Tag) -> Tag { copy(@t) }\nprint(1)",
      8,
      [],
      ["copy, never runs"],
    ],
    ["the old value of an assignment", 'let mut a = Tag("a")\na <- Tag("b")\nshow(&a)', 9, [], ["drop old a"]],
    [
      "each instance of a template",
      'template </T/>\nfun two(x : T) -> (T, T) { (x, x) }\nlet p = two(Tag("a"))\nprint(two(1))',
      9,
      ["-O0"],
      ["copy, kept", "copy, kept", "drop x", "nothing is left out at -O0", "nothing is left out at -O0"],
    ],
    [
      "a copy into a capture",
      'let a = Tag("a")\nlet f = lambda() { show(&a) }\nf(); show(&a)',
      9,
      ["-O0"],
      ["copy, kept", "nothing is left out at -O0"],
    ],
    [
      "a bound argument",
      'fun both(a : Tag, n : i32) { show(&a) }\nlet f = both (Tag("a"))\nf 1; f 2',
      9,
      ["-O0"],
      ["copy, kept", "nothing is left out at -O0"],
    ],
    [
      "a copy in the core library",
      "module core.Map\nfun get(&m : Map<i32, Tag>) -> Option<Tag> { m.get(1) }\nprint(get(&Map.new()).isSome())",
      9,
      [],
      ["copy Tag inside, kept", expect.stringContaining("the core library copies it at <core>/Map.ndy")],
    ],
  ])("shows %s", async (_, program, row, flags, expected) =>
    expect(await labelsOf(program, row, flags)).toEqual(expected),
  );

  const MANY = Array.from({ length: 14 }, (_, at) => `field${at}`);
  const WIDE = `${MANY.map((name) => `let ${name} = tensor((4,), 1.0)\n`).join("")}print(${MANY.join(" + ")})\n`;

  test.each([
    [640, 720],
    [375, 667],
  ])("keeps the source in sight at %i by %i, and scrolls it by keyboard", (width, height) =>
    visit(
      WIDE,
      0,
      async (page) => {
        await page.click("#source-13 .number");
        expect((await page.locator("#source").boundingBox()).height).toBeGreaterThan(300);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
        await page.keyboard.press("Shift+ArrowRight");
        expect(await page.$eval("#source", (box) => box.scrollLeft)).toBeGreaterThan(0);
      },
      { viewport: { width, height } },
    ),
  );

  test("follows an inlined call, shows each sign of a line, and keeps each file's line", () =>
    visit(
      'module b\nlet s = "a"\nlet mut t = s; t <- shout(&t)\nlet u = shout(&t)\nprint(&u)\n',
      0,
      async (page, texts) => {
        expect((await texts("#source-2 .lane.alive")).join()).toMatch(/●&=/);
        await page.click("#source-3");
        const passes = await texts("#pass option");
        await page.selectOption(
          "#pass",
          passes.find((name) => name.endsWith(" inline")),
        );
        expect((await texts("#ir .related:not(.removed)")).join()).toContain("nadyaCore.concat");
        await page.selectOption("#file", "b.ndy");
        expect(await texts("#alive")).toEqual(["Choose a line to see what is alive there."]);
        await page.selectOption("#file", "a.ndy");
        expect(await page.getAttribute("#source [aria-selected]", "id")).toBe("source-3");
        expect((await texts("#alive"))[0]).toContain("Alive at line 4");
      },
      { files: { "b.ndy": 'fun shout(&s : string) -> string { s + "!" }\n' } },
    ));

  test("names the file of each error", () =>
    visit(
      "module b\n",
      1,
      async (_, texts) => expect((await texts("#problems button"))[0]).toMatch(/^b.ndy:1: error/),
      {
        files: { "b.ndy": "fun f() { nobody }\n" },
      },
    ));

  test("a program that does not parse gets a page too", () =>
    visit("fun (", 1, async (_, texts) => expect((await texts("#problems button"))[0]).toContain("[syntax]")));
});
