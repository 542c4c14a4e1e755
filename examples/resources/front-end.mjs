// A front end for a tiny language of files. It emits scf, ops and a type of its own dialect, and not one drop.
//
//   open a            opens a file, as `a`          write a     writes to it
//   send a            gives it away                 when N { }  runs if the program's input is above N
//   repeat N { }      runs N times
//
// It prints MLIR with the drops in and ownership lowered. `run.sh` takes that through MLIR's own tools.
import { readFileSync } from "node:fs";
import * as ndc from "ndc";

const FILE = ndc.opaqueType("!files.handle");
const { I32, INDEX, functionType, symbolAttr } = ndc;

function translate(name, text) {
  const start = { file: name, line: 1, column: 1 };
  const module = new ndc.Module();
  module.addFunction("file_close", functionType([FILE], []), start);
  module.add("nadyaCore.foreign", { type: FILE, drop: symbolAttr("file_close") }, start);
  const b = ndc.Builder.forBody(
    module,
    module.addFunction("script", functionType([INDEX], []), start, { sym_visibility: undefined }),
  );
  const [input] = b.block.args;
  const words = text.split("\n").flatMap((line, at) =>
    Array.from(line.matchAll(/\S+/g), ({ 0: word, index }) => ({
      word,
      loc: { file: name, line: at + 1, column: index + 1 },
    })),
  );
  const variables = new Map();

  const block = () => {
    for (let token = words.shift(); token && token.word !== "}"; token = words.shift()) {
      b.loc = token.loc;
      const { word } = words.shift();
      if (token.word === "open") {
        const file = ndc.buildUnknownOp(b, "files.open", [b.constant(word.charCodeAt(0), I32)], [FILE]).result;
        variables.set(word, b.value("nadyaCore.push", [file], { name: word }));
      } else if (token.word === "write")
        ndc.buildUnknownOp(b, "files.write", [b.value("nadyaCore.read", [variables.get(word)])], [], [0]);
      else if (token.word === "send")
        ndc.buildUnknownOp(b, "files.send", [b.value("nadyaCore.move", [variables.get(word)])], []);
      else {
        words.shift();
        const count = b.constant(Number(word));
        if (token.word === "when") ndc.buildIf(b, ndc.compareIntegers(b, "sgt", input, count), block);
        else ndc.buildLoop(b, b.constant(0), count, [], block);
      }
    }
  };
  block();
  b.create("func.return");
  return module;
}

try {
  const module = translate(process.argv[2], readFileSync(process.argv[2], "utf8"));
  ndc.runPasses(module, ["lower-to-upstream"]);
  console.log(ndc.printModule(module, { locations: false }));
} catch (error) {
  if (!(error instanceof ndc.CompileError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
