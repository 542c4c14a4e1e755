// The outline of a file, from its syntax alone.

import * as lsp from "vscode-languageserver/node";
import { Diagnostics } from "../../dialect/ir/diagnostics.ts";
import * as ast from "../../frontend/syntax/ast.ts";
import { parseFile } from "../../frontend/syntax/parse.ts";
import type { Editor } from "./editor.ts";

const { SymbolKind } = lsp;

export function outline(editor: Editor, file: string): lsp.DocumentSymbol[] {
  const symbolsOf = (
    members: readonly (ast.Item | ast.Field | ast.Section<ast.Item | ast.Field>)[],
    owner?: ast.Item,
  ): lsp.DocumentSymbol[] =>
    ast.flatten(members).flatMap(({ member: item }) => {
      const symbol = (
        name: ast.Name | undefined,
        kind: lsp.SymbolKind,
        inner: typeof members = [],
        prefix = "",
      ): lsp.DocumentSymbol[] =>
        name
          ? [
              {
                name: prefix + name.text,
                kind,
                range: editor.rangeOf(item.loc),
                selectionRange: editor.rangeOf(name.loc),
                children: symbolsOf(inner, item as ast.Item),
              },
            ]
          : [];
      switch (item.kind) {
        case "fun":
          return symbol(item.name, owner ? SymbolKind.Method : SymbolKind.Function);
        case "type":
          return symbol(item.name, item.isUnion ? SymbolKind.Enum : SymbolKind.Struct, item.members);
        case "member":
          return symbol(item.name, owner?.kind === "type" && owner.isUnion ? SymbolKind.EnumMember : SymbolKind.Field);
        case "impl":
          return symbol(item.path.at(-1), SymbolKind.Namespace, item.members, "impl ");
        case "trait":
          return symbol(item.path.at(-1), SymbolKind.Interface, item.functions);
        case "const":
          return symbol(item.name, SymbolKind.Constant);
        case "alias":
          return symbol(item.name, SymbolKind.TypeParameter);
        default:
          return [];
      }
    });
  return symbolsOf(parseFile(editor.sources.read(file), new Diagnostics()).items);
}

/** For a client that cannot show a tree. */
export const flatOutline = (
  uri: string,
  symbols: readonly lsp.DocumentSymbol[],
  containerName?: string,
): lsp.SymbolInformation[] =>
  symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flatOutline(uri, children, name),
  ]);
