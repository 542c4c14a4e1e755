// Words to a document for Prettier's printer. The author's line ends stay; more are added where a line is too long.

import { builders, utils } from "prettier/doc";
import { CLOSERS } from "../../frontend/syntax/layout.ts";
import { isSpaced } from "./spacing.ts";
import { type Comment, startsLine, type Word } from "./words.ts";

const { align, fill, group, hardline, indent, join, line, lineSuffix, literalline, softline } = builders;
type Doc = builders.Doc;

/** A word, or a pair of brackets with what they hold. */
interface Node {
  readonly first: Word;
  readonly inner?: readonly Node[];
  readonly last: Word;
  /** The two words before `last`. */
  readonly earlier: readonly (Word | undefined)[];
  /** It lies between `<` and `>` of a type. */
  readonly isInType: boolean;
}

/** A line is broken after the first of these that it has. */
const LOOSEST = [";", ",", "||", "&&", "== != < <=", "|", "^", "&", "<<", "+ -", "* / %"].map((level) =>
  level.split(" "),
);

function nest(words: readonly Word[]): Node[] {
  let at = 0;
  const until = (closer: string): Node[] => {
    const nodes: Node[] = [];
    for (let angles = 0; words[at].kind !== closer; at++) {
      const first = words[at];
      angles += first.isInfix ? 0 : Number(first.kind === "<") - Number(first.kind === ">");
      const isBracket = first.kind !== "format" && Object.hasOwn(CLOSERS, first.kind);
      if (isBracket) at++;
      const inner = isBracket ? until(CLOSERS[first.kind]) : undefined;
      nodes.push({ first, inner, last: words[at], earlier: [words[at - 2], words[at - 1]], isInType: angles > 0 });
    }
    return nodes;
  };
  return until("end");
}

function splitBefore(nodes: readonly Node[], starts: (node: Node, before: Node) => boolean): Node[][] {
  const runs: Node[][] = [];
  nodes.forEach((node, at) => {
    if (at === 0 || starts(node, nodes[at - 1])) runs.push([]);
    runs[runs.length - 1].push(node);
  });
  return runs;
}

const commentText = ({ text }: Comment): Doc => join(literalline, text.split("\n"));
const lineEnds = (breaks: number): Doc => (breaks > 1 ? [hardline, hardline] : breaks > 0 ? hardline : " ");

const printWord = ({ text, trailing }: Word): Doc => [
  text,
  trailing.map((comment) =>
    comment.text.startsWith("//") ? lineSuffix(` ${comment.text}`) : [" ", commentText(comment)],
  ),
];

/** The comments above a word, with the line ends before each. `first` stands in for the first of those. */
const printComments = (comments: readonly Comment[], first?: Doc): Doc[] =>
  comments.map((comment, at) => [
    at === 0 && first !== undefined ? first : lineEnds(comment.breaks),
    commentText(comment),
  ]);

const above = ({ leading, breaks }: Word, first?: Doc): Doc => [
  printComments(leading, first),
  leading.length === 0 && first !== undefined ? first : lineEnds(breaks),
];

/** What stands on one line now. */
function printLine(nodes: readonly Node[], inIndex: boolean, isContinued: boolean): Doc {
  // The blocks of an `if` are broken together.
  const isChain = nodes.some(({ first }, at) => at > 0 && first.kind === "else");
  const gap = (left: Node, right: Node): string =>
    isSpaced(left.earlier, left.last, right.first, inIndex) || left.last.trailing.length > 0 ? " " : "";
  const printRun = (run: readonly Node[]): Doc =>
    run.map((node, at) => {
      const printed = printNode(node, run[at - 1]);
      return [
        at > 0 ? gap(run[at - 1], node) : "",
        node.inner && !(isChain && node.first.kind === "{") ? group(printed) : printed,
      ];
    });
  const hasOwnLines = ({ inner = [], last }: Node): boolean =>
    inner.length > 0 && (startsLine(last) || inner.some((node) => startsLine(node.first) || hasOwnLines(node)));
  const mayBreak = !nodes.some((node) => node.first.isPinned || hasOwnLines(node));
  const endsPiece = (kinds: readonly string[], { first, isInType }: Node): boolean =>
    !isInType && kinds.includes(first.kind) && (first.isInfix || first.kind === "," || first.kind === ";");
  const loosest = mayBreak && LOOSEST.find((kinds) => nodes.slice(0, -1).some((node) => endsPiece(kinds, node)));
  if (!loosest) return group(printRun(nodes));
  const pieces = splitBefore(nodes, (_, before) => endsPiece(loosest, before));
  const printPiece = (piece: Node[]): Doc =>
    /[,;]/.test(loosest[0]) ? printLine(piece, inIndex, isContinued) : group(printRun(piece));
  return fill(
    pieces.flatMap((piece, at) => [
      ...(at > 0 ? [isContinued || loosest[0] === ";" ? line : indent(line)] : []),
      printPiece(piece),
    ]),
  );
}

/** A statement's later lines are indented, except `else` and what follows an attribute or a template's head. */
function printLines(nodes: readonly Node[]): Doc {
  let isHead = true;
  const lines = splitBefore(nodes, ({ first }) => startsLine(first));
  return lines.map((run, at) => {
    const own = printLine(run, false, false);
    if (at === 0) return own;
    const before = lines[at - 1];
    isHead &&=
      (run[0].first.kind === "else" && nodes[0].first.kind === "if") ||
      /^(attr|template)$/.test(before.at(-2)?.first.kind ?? "");
    return isHead ? [above(run[0].first), own] : indent([above(run[0].first), own]);
  });
}

function printStatement(nodes: readonly Node[]): Doc {
  const [head, ...arms] = splitBefore(nodes, ({ first }) => first.kind === "arm");
  const printed = arms.map((arm) => [above(arm[0].first), printLines(arm)]);
  if (head[0].first.kind === "match") return [printLines(head), printed];

  return [printLines(head), indent(printed)];
}

const statementsOf = (nodes: readonly Node[]): Node[][] =>
  splitBefore(nodes, ({ first }, { last }) => first.startsStatement || (last.kind === ";" && startsLine(first)));

function printNode({ first, inner, last }: Node, before: Node | undefined): Doc {
  if (!inner) return printWord(first);
  if (inner.length + last.leading.length + first.trailing.length === 0) return [first.text, printWord(last)];
  const isBlock = first.kind === "{";
  const inIndex = first.kind === "[" && before?.first.kind !== "attr";
  const runs = isBlock ? statementsOf(inner) : splitBefore(inner, (node) => startsLine(node.first));
  const print = (run: Node[]): Doc => (isBlock ? printStatement(run) : printLine(run, inIndex, true));
  const printed = runs.map((run, at) => [at > 0 ? above(run[0].first) : "", print(run)]);
  const isOpen = inner.length === 0 || startsLine(inner[0].first) || startsLine(last);
  const spansLines = printed.some(utils.willBreak);
  if (!isBlock && !isOpen && spansLines)
    return [printWord(first), printed[0], indent(printed.slice(1)), printWord(last)];
  const isPadded = (isBlock && before?.first.kind !== "splice") || first.trailing.length > 0;
  const edge = isOpen || spansLines ? hardline : first.isPinned ? (isPadded ? " " : "") : isPadded ? line : softline;
  const content = [
    inner.length > 0 ? above(inner[0].first, edge) : "",
    printed,
    printComments(last.leading, inner.length > 0 ? undefined : edge),
  ];
  return [printWord(first), indent(content), edge, printWord(last)];
}

export function layOut(words: readonly Word[]): Doc {
  let previous = { depth: 0, indent: 0 };
  const startOf = (word: Word, isFirst: boolean): Doc => {
    // A comment that is indented further than the next item ends the body above it.
    const inside = word.depth < previous.depth ? word.leading.findIndex(({ column }) => column <= word.indent) : 0;
    const count = inside < 0 ? word.leading.length : inside;
    const rest = { ...word, leading: word.leading.slice(count) };
    const printed = [
      align(2 * previous.depth, printComments(word.leading.slice(0, count))),
      align(
        2 * word.depth,
        word.kind === "end"
          ? printComments(rest.leading, isFirst ? "" : undefined)
          : above(rest, isFirst ? "" : undefined),
      ),
    ];
    previous = word;
    return printed;
  };
  const statements = statementsOf(nest(words)).map((nodes, at) => [
    startOf(nodes[0].first, at === 0),
    align(2 * nodes[0].first.depth, printStatement(nodes)),
  ]);
  const end = words[words.length - 1];
  return [
    statements,
    startOf(end, statements.length === 0),
    statements.length + end.leading.length > 0 ? hardline : "",
  ];
}
