// Reads attributes and locations, and resolves the `#alias` names that `mlir-opt` gives them.

import {
  type Attribute,
  type Attributes,
  denseAttr,
  elementsAttr,
  type FloatAttribute,
  floatAttr,
  type IntegerAttribute,
  integerAttr,
  opaqueAttr,
  symbolAttr,
} from "../ir/attributes.ts";
import { LIMITS } from "../ir/limits.ts";
import { type Location, UNKNOWN_LOCATION } from "../ir/location.ts";
import { BOOL, bitWidth, F64, I64, intType, isScalar, scalarIn, type Type } from "../ir/types.ts";
import { floatFormat } from "../meaning/scalar-types.ts";

import { normalize } from "../meaning/scalars.ts";
import { parseType } from "./parse-type.ts";
import { printAttribute, printLocation } from "./print-attribute.ts";
import { Scanner, WORD } from "./scanner.ts";
import { unquote } from "./strings.ts";

const NUMBER = /-?0x[0-9A-Fa-f]{1,400}|-?\d{1,400}(?:\.\d*(?:[eE][-+]?\d+)?)?/y;
const HASH_NAME = /#[A-Za-z_][\w$.-]*/y;
/** The bytes of a lowered constant, which may be millions, stay text. */
const LLVM_BYTES = /dense<"0x[\da-fA-F]*"> : tensor<\d+xi8>(?=[^\n]{0,40}!llvm\.array)/y;
/** MLIR's own attributes that we only carry. */
const CARRIED = /(?:affine_map|affine_set|strided|sparse|dense_resource)(?=\s*<)/y;

/** The numbers in the bytes of a `dense<"0x…">`, as texts. Booleans are a bit each. */
function unpack(bytes: Buffer, bits: number, count: number): string[] {
  if (bits === 1)
    return Array.from({ length: Math.min(count, 8 * bytes.length) }, (_, at) =>
      String((bytes[at >> 3] >> (at & 7)) & 1),
    );
  return Array.from(
    { length: (8 * bytes.length) / bits },
    (_, at) =>
      `0x${Buffer.from(bytes.subarray((at * bits) / 8, ((at + 1) * bits) / 8))
        .reverse()
        .toString("hex")}`,
  );
}

export class AttributeScanner extends Scanner {
  private definitions: Map<string, number> | undefined = undefined;
  private readonly aliases = new Map<string, { value: Attribute | Location; size: number }>();
  /** How much text the aliases used so far stand for. Each may use another twice, so it can grow exponentially. */
  private expansion = 0;

  attribute(): Attribute {
    return this.nested(() => {
      if (this.sees('"')) return this.stringAttribute();
      if (this.sees("@")) {
        const name = this.symbol();
        const nested = this.match(/(?:::@(?:"[^"\n]*"|[\w$.]+))+/y);
        return nested ? opaqueAttr(printAttribute(symbolAttr(name)) + nested) : symbolAttr(name);
      }
      const carried = this.match(CARRIED);
      if (carried) return this.withType(carried + this.withoutAliases(this.balanced()));
      if (this.sees("{")) return { kind: "dictionary", entries: this.dictionary() };
      if (this.accept("[")) return this.list("]", () => this.attribute());
      if (this.accept("unit")) return true;
      if (this.accept("true")) return integerAttr(1, BOOL);
      if (this.accept("false")) return integerAttr(0, BOOL);
      if (this.accept("array")) return this.denseArray();
      const bytes = this.match(LLVM_BYTES);
      if (bytes) return opaqueAttr(bytes);
      if (this.accept("dense")) return this.elements();
      if (this.sees("#")) return this.hashAttribute();
      if (this.sees("loc")) return opaqueAttr(printLocation(this.optionalLocation() as Location));
      if (this.accept("distinct")) return opaqueAttr(`distinct${this.balanced()}${this.balanced()}`);
      return /[-\d]/.test(this.text[this.offset] ?? "") ? this.number() : parseType(this);
    });
  }

  /** `{name = value, flag}`, or nothing if no brace follows. */
  dictionary(): Attributes {
    const entries: Attributes = {};
    if (!this.accept("{")) return entries;
    this.list("}", () => {
      const start = this.offset;
      const name = this.sees('"') ? this.string() : this.take(WORD, "an attribute's name");
      if (name in entries) this.fail(`\`${name}\` is given twice, or is no attribute's name`, start);
      entries[name] = this.accept("=") ? this.attribute() : true;
    });
    return entries;
  }

  optionalLocation(): Location | undefined {
    if (!this.accept("loc")) return undefined;
    this.expect("(");
    const location = this.location();
    this.expect(")");
    return location;
  }

  /** Reads `!name = …`, and passes over `#name = …`, which is read when its name is first used. */
  aliasDefinition(): boolean {
    const start = this.offset;
    const typeName = this.match(/![A-Za-z_][\w$-]*/y);
    if (typeName) {
      this.expect("=");
      if (this.typeAliases.has(typeName)) this.fail(`\`${typeName}\` is defined twice`, start);
      const type = parseType(this);
      if (type.text.length > LIMITS.aliasedTypeBytes)
        this.fail("this alias is too large when written out", start, "limit-exceeded");
      this.typeAliases.set(typeName, type);
      return true;
    }
    if (!this.match(HASH_NAME)) return false;
    this.expect("=");
    if (this.accept("loc")) this.balanced();
    else this.attribute();
    return true;
  }

  private location(): Location {
    return this.nested(() => {
      if (this.accept("unknown")) return UNKNOWN_LOCATION;
      if (this.sees("#")) return this.alias(() => this.optionalLocation() ?? this.expected("`loc`"), "loc");
      if (this.accept("callsite")) {
        this.expect("(");
        const callee = this.location();
        this.expect("at");
        const landing = this.location();
        this.expect(")");
        return { ...callee, landing };
      }
      if (this.accept("fused")) {
        const scope = this.sees("<") ? this.withoutAliases(this.balanced().slice(1, -1)) : undefined;
        this.expect("[");
        return { ...(this.list("]", () => this.location())[0] ?? UNKNOWN_LOCATION), scope };
      }
      const file = this.string();
      if (this.accept("(")) return this.list(")", () => this.location())[0] ?? UNKNOWN_LOCATION;
      if (!this.accept(":")) return UNKNOWN_LOCATION;
      const line = this.integer();
      const column = this.accept(":") ? this.integer() : 0;
      if (this.accept("to")) this.take(/\d*:\d+/y, "the end of the range");
      return { file, line, column };
    });
  }

  private number(): Attribute {
    const start = this.offset;
    const text = this.take(NUMBER, "a number");
    const type = this.accept(":") ? parseType(this) : text.includes(".") ? F64 : I64;
    return type.kind === "opaque" ? opaqueAttr(`${text} : ${type.text}`) : this.typed(text, type, start);
  }

  /** One that is not UTF-8, or that has a type, is only carried. */
  private stringAttribute(): Attribute {
    const written = this.take(/"[^"\\\n]*(?:\\(?:[0-9A-Fa-f]{2}|[nt"\\])[^"\\\n]*)*"/y, "a well-formed string");
    const text = unquote(written.slice(1, -1));
    return text === undefined ||
      this.text.startsWith(": !", this.offset) ||
      /^: [if]\d/.test(this.text.slice(this.offset, this.offset + 4))
      ? this.withType(written)
      : text;
  }

  private withType(text: string): Attribute {
    return opaqueAttr(this.accept(":") ? `${text} : ${parseType(this).text}` : text);
  }

  private elements(): Attribute {
    const start = this.offset;
    const body = this.balanced().slice(1, -1).trim();
    this.expect(":");
    const type = parseType(this);
    if (type.kind === "opaque" || type.kind === "memref" || scalarIn(type).kind === "complex")
      return opaqueAttr(`dense<${body}> : ${type.text}`);
    if (type.kind !== "vector" && (type.kind !== "tensor" || type.shape.includes(-1)))
      this.fail("`dense` needs a tensor or a vector type of a static shape", start);
    const [{ element }, shape] = [type, type.kind === "vector" ? [type.lanes] : type.shape];
    const count = shape.reduce((a, b) => a * b, 1);
    const texts = body.startsWith('"')
      ? unpack(Buffer.from(body.slice(3, -1), "hex"), bitWidth(element), count)
      : (body.match(/[^[\],\s]+/g) ?? []);
    if (texts.length !== count && (texts.length !== 1 || body.startsWith("[")))
      this.fail(`${texts.length} number(s) do not fill ${type.text}`, start);
    const numbers = texts.map((written) => {
      const text = written === "true" ? "1" : written === "false" ? "0" : written;
      NUMBER.lastIndex = 0;
      return NUMBER.exec(text)?.[0] === text
        ? this.typed(text, element, start)
        : this.fail(`\`${written.slice(0, 40)}\` is no number`, start);
    });
    const values = numbers.map(({ value }) => value);
    const nans = new Map(
      numbers.flatMap((number, at) => (number.kind === "real" && number.bits ? [[at, number.bits]] : [])),
    );
    const attribute = elementsAttr(element, count === 0 ? [] : values, shape, type.kind === "vector");
    return nans.size > 0 ? { ...attribute, values, nans } : attribute;
  }

  private typed(text: string, type: Type, start: number): IntegerAttribute | FloatAttribute {
    if (type.kind === "float") {
      if (!text.startsWith("0x")) return floatAttr(normalize(Number(text), type), type);
      const value = floatFormat(type).fromBits(BigInt(text));
      return Number.isNaN(value)
        ? { ...floatAttr(value, type), bits: BigInt.asUintN(type.bits, BigInt(text)) }
        : floatAttr(value, type);
    }
    if (!isScalar(type) || text.includes(".")) this.fail(`${text} is no value of type ${type.text}`, start);
    const value = text[0] === "-" ? -BigInt(text.slice(1)) : BigInt(text);
    const bits = bitWidth(type);
    if (value !== BigInt.asIntN(bits, value) && value !== BigInt.asUintN(bits, value)) {
      this.fail(`${text} does not fit in ${type.text}`, start);
    }
    return integerAttr(normalize(value, type), type);
  }

  private denseArray(): Attribute {
    const text = this.balanced();
    const [, bits, list = ""] = /^<\s*i(8|16|32|64)\s*(?::([-\d,\s]*))?>$/.exec(text) ?? [];
    const values = list.trim() === "" ? [] : list.split(",").map(Number);
    return bits && values.every(Number.isSafeInteger)
      ? denseAttr(intType(Number(bits)), values)
      : opaqueAttr(`array${text}`);
  }

  private hashAttribute(): Attribute {
    const start = this.offset;
    const name = this.take(HASH_NAME, "an attribute");
    const hasBody = this.text[start + name.length] === "<";
    if (name.includes(".") || hasBody) {
      const text = hasBody ? name + this.withoutAliases(this.balanced()) : name;
      return name.startsWith("#llvm.") ? opaqueAttr(text) : this.withType(text);
    }
    this.seek(start);
    return this.alias(() => this.attribute(), "attribute");
  }

  override withoutAliases(text: string): string {
    const resume = this.offset;
    return super
      .withoutAliases(text)
      .replace(/"[^"\\]*(?:\\.[^"\\]*)*"|#[A-Za-z_][\w$]*(?![\w$.<])/g, (found) =>
        found[0] === '"' ? found : printAttribute(this.resolve(found, resume, () => this.attribute(), "attribute")),
      );
  }

  private alias<T extends Attribute | Location>(parse: () => T, role: string): T {
    const start = this.offset;
    return this.resolve(this.take(HASH_NAME, "an alias"), start, parse, role);
  }

  private resolve<T extends Attribute | Location>(name: string, usedAt: number, parse: () => T, role: string): T {
    const known = this.aliases.get(role + name) ?? this.readAlias(name, usedAt, parse, role);
    if (role === "attribute") this.expansion += known.size;
    if (known.size > LIMITS.constantBytes || this.expansion > LIMITS.mlirBytes)
      this.fail("this alias is too large when written out", usedAt, "limit-exceeded");
    return known.value as T;
  }

  private readAlias(
    name: string,
    usedAt: number,
    parse: () => Attribute | Location,
    role: string,
  ): { value: Attribute | Location; size: number } {
    // A location's alias may be defined below its use, so definitions are found by a scan of their own.
    this.definitions ??= new Map(
      Array.from(this.text.matchAll(/^[ \t]*(#[\w$-]+)\s*=/gm), (found) => [found[1], found.index + found[0].length]),
    );
    const resume = this.offset;
    this.seek(this.definitions.get(name) ?? this.fail(`\`${name}\` is not defined`, usedAt));
    const { offset: start, expansion } = this;
    const alias = { value: parse(), size: this.offset - start + this.expansion - expansion };
    [this.offset, this.expansion] = [resume, expansion];
    this.aliases.set(role + name, alias);
    return alias;
  }
}
