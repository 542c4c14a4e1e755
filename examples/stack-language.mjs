// A second front end: a tiny stack language of strings, compiled through the library entry alone.
// It emits no drops and checks no ownership. The dialect's passes do both.
//
//   node examples/stack-language.mjs '"ab" >x  x x! + print' hello && ./hello
//
//   "text"  makes a string       >x  takes the top into a variable       +      joins the top two
//   x       copies a variable    x!  moves out of it                     print  prints the top
import { Builder, CompileError, compile, ENTRY_POINT, functionType, I32, Module } from "ndc";

function translate(program) {
  const at = (offset) => ({ file: "<program>", line: 1, column: offset + 1 });
  const module = new Module();
  const builder = Builder.forBody(module, module.addFunction(ENTRY_POINT, functionType([], [I32]), at(0)));
  const stack = [];
  const variables = new Map();
  const fail = (message) => {
    throw new SyntaxError(`<program>:1:${builder.loc.column}: error: ${message}`);
  };
  const pop = () => stack.pop() ?? fail("the stack is empty");
  const variable = (name) => variables.get(name) ?? fail(`unknown word \`${name}\``);

  for (const { 0: word, index } of program.matchAll(/"[^"]*"|\S+/g)) {
    builder.loc = at(index);
    if (word.startsWith('"')) stack.push(builder.value("nadyaCore.text", [], { value: word.slice(1, -1) }));
    else if (word.startsWith(">"))
      variables.set(word.slice(1), builder.value("nadyaCore.push", [pop()], { name: word.slice(1) }));
    else if (word.endsWith("!")) stack.push(builder.value("nadyaCore.move", [variable(word.slice(0, -1))]));
    else if (word === "+") stack.push(builder.value("nadyaCore.concat", [pop(), pop()].reverse()));
    else if (word === "print") builder.create("nadyaCore.print", [pop()]);
    else stack.push(builder.value("nadyaCore.copy", [variable(word)]));
  }
  builder.create("func.return", [builder.constant(0, I32)]);
  return module;
}

const [program = "", output = "a.out"] = process.argv.slice(2);
try {
  await compile(translate(program), { output, level: 2 });
} catch (error) {
  if (!(error instanceof CompileError || error instanceof SyntaxError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
