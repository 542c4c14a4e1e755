import { expect, test, vi } from "vitest";
import { withServer } from "./client.ts";

const MAIN = `module text.tools
let 𝑥 = "😀"; let name = 𝑥
print(shout(name))
if(len(name) > 1) { print(&name) }
`;
const TOOLS = 'fun shout(text : string) -> string { move(text) + "!" }\n';

test("errors, hover, definitions and hints follow the edits, across files", () =>
  withServer({ "text/tools.ndy": TOOLS }, async ({ client, server, published, uriOf }) => {
    const [main, tools] = ["main.ndy", "text/tools.ndy"].map(uriOf);
    const mainErrorsAfter = async (method, params) => {
      published.delete(main);
      await client.sendNotification(`textDocument/${method}`, params);
      return vi.waitUntil(() => published.get(main), { timeout: 60_000, interval: 5 });
    };
    let version = 0;
    const open = (uri, text) =>
      mainErrorsAfter("didOpen", { textDocument: { uri, languageId: "nadya", version, text } });
    const edit = (uri, text) =>
      mainErrorsAfter("didChange", { textDocument: { uri, version: ++version }, contentChanges: [{ text }] });
    const ask = (method, line, character) =>
      client.sendRequest(`textDocument/${method}`, { textDocument: { uri: main }, position: { line, character } });
    const start = (line, character) => ({ start: { line, character } });

    expect(await open(main, MAIN)).toEqual([]);
    expect((await ask("hover", 2, 13)).contents.value).toContain("name : string");
    expect((await ask("hover", 2, 7)).contents.value).toContain("fun shout(text : string) -> string\n");
    expect(await ask("definition", 2, 13)).toMatchObject({ uri: main, range: start(1, 19) });
    expect(await ask("definition", 2, 7)).toMatchObject({ uri: tools, range: start(0, 4) });
    const hints = async () => {
      const range = { ...start(0, 0), end: { line: 9, character: 0 } };
      const found = await client.sendRequest("textDocument/inlayHint", { textDocument: { uri: main }, range });
      return found.map(({ label, position }) => `${position.line}:${position.character} ${label}`);
    };
    const whole = await hints();
    expect(whole).toEqual(["1:28 copy", "1:28 drop 𝑥", "2:16 copy", "3:32 drop name", "3:16 drop name if false"]);

    const moved = await edit(main, MAIN.replace("shout(name)", "shout(move(name))"));
    expect(moved).toMatchObject([
      {
        code: "use-after-move",
        range: start(3, 3),
        relatedInformation: [{ location: { uri: main, range: start(2, 12) } }],
      },
    ]);
    for (let length = 0; length < MAIN.length; length += 3) {
      await edit(main, MAIN.slice(0, length));
      await ask("hover", 2, 13);
    }
    expect(await edit(main, `${MAIN}print(name.`)).toMatchObject([{ code: "syntax" }]);
    for (const halfWritten of ["print(max(1, ", "let other = ", "fun later(x : ", "nobody(1)"]) {
      expect(await edit(main, `${MAIN}${halfWritten}`)).toHaveLength(1);
      expect(await hints(), halfWritten).toEqual(whole);
      expect((await ask("hover", 2, 13)).contents.value).toContain("name : string");
    }
    expect(await edit(main, MAIN)).toEqual([]);
    expect(await open(tools, TOOLS.replace("shout", "yell"))).toMatchObject([
      { code: "unknown-name", range: start(2, 6) },
    ]);

    await client.sendRequest("shutdown");
    await client.sendNotification("exit");
    expect((await server).exitCode).toBe(0);
  }));
