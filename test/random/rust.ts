// Spells the random programs that keep to both languages in Rust, line for line, and asks rustc about them.
import { readFileSync } from "node:fs";
import { inFolder, run } from "../support/programs.ts";
import { layOut } from "./program.ts";

const PRELUDE = readFileSync(new URL("prelude.rs", import.meta.url), "utf8");

const BORROW_CHECKER_CODES = /^E0(381|382|384|499|502|503|505|506|507|508|509|510|515|521|594|596|597|621|713|716)$/;

/**
 * Nadya's rule for calls: any borrow may reach the result, and a shared one may be stored behind a `&mut`. A parameter
 * that `from` leaves out has lifetimes of its own.
 */
function signature(_, name, parameters, result = "()", from = undefined) {
  const lent = parameters.split(/(?<=, )(?=(?:mut )?\w+ :)/).map((parameter) => {
    const isListed = from?.split(", ").includes(/(\w+) :/.exec(parameter)[1]) ?? true;
    return isListed ? parameter.replace(/&(?!mut)/g, "&'a ").replaceAll("&mut", "&'b mut") : parameter;
  });
  return `fn ${name}<'b, 'a: 'b>(${lent.join("")}) -> ${result.replaceAll("&", "&'b ")} {`;
}

const SPELLINGS = [
  [/^fun (\w+#)\((.*?)\)(?: -> (.*?)(?: from (.*))?)? \{$/, signature],
  [/attr\[Scoped\] /, ""],
  [/\bvec</g, "Vec<"],
  [/(?<![\w\])])\[/g, "vec!["],
  [/\bdrop\((.*)\)$/, "drop(move($1))"],
  [/\bmove\(/g, "take!("],
  [/\bcopy\(/g, "copy!("],
  [/ <- /, " = "],
  [/let (view\d+) = /, "let ref $1 = "],
  [/for\((\w+) from 0 to (.*)\) \{$/, "for $1 in 0..$2 {"],
  [/for\((\w+) in (&mut .*)\) \{$/, "for $1 in $2 {"],
  [/for\((view\d+) in (.*)\) \{$/, "for &ref $1 in &$2 {"],
  [/for\((\w+) in (.*)\) \{$/, "for &$1 in &$2 {"],
  [/match (.*) with$/, "match $1 {"],
  [/\| Some (view\d+) ->/, "Some(ref $1) =>"],
  [/\| Some (\w+) ->/, "Some($1) =>"],
  [/\| _ -> \{$/, "_ => {"],
  [/(?<!ref )\bview\d+\b/g, "(*$&)"],
  [/@/g, "*"],
];

function translate(line, { pieces, fallback, isNeeded }, isLastPiece) {
  const text = SPELLINGS.reduce((sofar, [pattern, spelling]) => sofar.replace(pattern, spelling), line);
  if (pieces[0].startsWith("match") && isLastPiece) return `${text}}`;
  const isResult = fallback !== undefined || isNeeded;
  return isResult || /[{}]$/.test(text) ? text : `${text};`;
}

export const inRust = (programs) => layOut(programs, PRELUDE, translate);

/** For each program, the statements that rustc refuses. */
export async function rustRefusals(programs) {
  const { text, origins } = inRust(programs);
  const flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=json", "twins.rs"];
  const { stderr, exitCode } = await inFolder((cwd) => run("rustc", flags, { cwd }), { "twins.rs": text });
  if (exitCode !== 0 && exitCode !== 1) throw new Error(`rustc did not run: ${stderr}`);
  const found = programs.map(() => new Set());
  for (const line of stderr.split("\n").filter(Boolean)) {
    const { level, code, message, spans, rendered } = JSON.parse(line);
    let span = spans.find(({ is_primary }) => is_primary);
    if (level !== "error" || !span) continue;
    while (span.expansion) span = span.expansion.span;
    const origin = origins[span.line_start];
    const isVerdict = code ? BORROW_CHECKER_CODES.test(code.code) : message.startsWith("lifetime may not live");
    if (!origin?.blame || !isVerdict) throw new Error(`a Rust twin is ill-formed:\n${rendered}`);
    found[origin.number].add(origin.blame);
  }
  return found;
}
