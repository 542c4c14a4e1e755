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

  const visit = (program, exitCode, look) =>
    inFolder(
      async (cwd) => {
        expect((await ndc(["report", "a.ndy", "-o", "page.html"], { cwd })).exitCode).toBe(exitCode);
        const page = await browser.newPage({ offline: true });
        const events = [];
        page
          .on("pageerror", (error) => events.push(error.message))
          .on("request", (request) => events.push(request.url()));
        const url = pathToFileURL(join(cwd, "page.html")).href;
        await page.goto(url);
        await look(page, (selector) => page.locator(selector).allTextContents());
        expect(events).toEqual([url]);
      },
      { "a.ndy": program },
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

  test("a program that does not parse gets a page too", () =>
    visit("fun (", 1, async (_, texts) => expect((await texts("#problems button"))[0]).toContain("[syntax]")));
});
