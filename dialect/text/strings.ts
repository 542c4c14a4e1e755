// MLIR's spelling of strings and names.

const encoder = new TextEncoder();

/** A string literal, with every byte outside printable ASCII written as `\XX`. */
export function quote(text: string): string {
  const escapeRun = (run: string): string =>
    Array.from(encoder.encode(run), (byte) => `\\${byte.toString(16).toUpperCase().padStart(2, "0")}`).join("");
  return `"${text.replace(/[^ !#-[\]-~]+/g, escapeRun)}"`;
}

const NAMED_ESCAPES: Record<string, string> = { n: "\n", t: "\t", '"': '"', "\\": "\\" };
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of a literal's body, or nothing if an escape is malformed or the bytes are not UTF-8. */
export function unquote(body: string): string | undefined {
  let valid = true;
  const text = body.replace(/(?:\\[0-9A-Fa-f]{2})+|\\.?/g, (run) => {
    if (run.length < 3) {
      valid &&= run[1] in NAMED_ESCAPES;
      return NAMED_ESCAPES[run[1]] ?? "";
    }
    try {
      return decoder.decode(Uint8Array.from(run.slice(1).split("\\"), (hex) => Number.parseInt(hex, 16)));
    } catch {
      valid = false;
      return "";
    }
  });
  return valid ? text : undefined;
}

/** A symbol's or an attribute's name, in quotes only where it needs them. */
export function bareOrQuoted(name: string): string {
  return /^[A-Za-z_][\w$.]*$/.test(name) ? name : quote(name);
}

export const utf8Length = (text: string): number => encoder.encode(text).length;
