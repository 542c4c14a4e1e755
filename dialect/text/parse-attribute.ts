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
} from "../attributes.ts";
import { floatFromBits } from "../floats.ts";
import { LIMITS } from "../limits.ts";
import { type Location, UNKNOWN_LOCATION } from "../location.ts";
import { normalize } from "../scalars.ts";
import { BOOL, bitWidth, F64, I64, isScalar, type Type } from "../types.ts";
import { parseType } from "./parse-type.ts";
import { printAttribute, printLocation } from "./print-attribute.ts";
import { Scanner, WORD } from "./scanner.ts";

const NUMBER = /0x[0-9A-Fa-f]{1,16}|-?\d{1,400}(?:\.\d*(?:[eE][-+]?\d+)?)?/y;
const HASH_NAME = /#[A-Za-z_][\w$.]*/y;

export class AttributeScanner extends Scanner {
  private definitions: Map<string, number> | undefined = undefined;
  private readonly aliases = new Map<string, { value: Attribute | Location; size: number }>();
  /** How much text the aliases used so far stand for. Each may use another twice, so it can grow exponentially. */
  private expansion = 0;

  attribute(): Attribute {
    return this.nested(() => {
      if (this.sees('"')) return this.string();
      if (this.sees("@")) return symbolAttr(this.symbol());
      if (this.sees("{")) return { kind: "dictionary", entries: this.dictionary() };
      if (this.accept("[")) return this.list("]", () => this.attribute());
      if (this.accept("unit")) return true;
      if (this.accept("true")) return integerAttr(1, BOOL);
      if (this.accept("false")) return integerAttr(0, BOOL);
      if (this.accept("array")) return this.denseArray();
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

  /** Passes over `#name = …`, which is read when its name is first used. */
  skipAliasDefinition(): boolean {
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
        this.location();
        this.expect(")");
        return callee;
      }
      if (this.accept("fused")) {
        const scope = this.sees("<") ? this.expandAliases(this.balanced().slice(1, -1)) : undefined;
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
    return this.typed(text, this.accept(":") ? parseType(this) : text.includes(".") ? F64 : I64, start);
  }

  private elements(): Attribute {
    const start = this.offset;
    const body = this.balanced().slice(1, -1);
    this.expect(":");
    const count = Number.parseInt(this.take(/tensor<\d+x/y, "a tensor type").slice(7), 10);
    const element = parseType(this);
    this.expect(">");
    const size = Math.ceil(bitWidth(element) / 8);
    const fromHex = (digits: string): string => `0x${Buffer.from(digits, "hex").reverse().toString("hex")}`;
    const texts = body.startsWith('"')
      ? (body.slice(3, -1).match(new RegExp(`.{${2 * size}}`, "g")) ?? []).map(fromHex)
      : (body.match(/[^[\],\s]+/g) ?? []);
    const values = texts.map(
      (text) => this.typed(text.replace("true", "1").replace("false", "0"), element, start).value,
    );
    return elementsAttr(element, values.length === 1 ? Array(count).fill(values[0]) : values);
  }

  private typed(text: string, type: Type, start: number): IntegerAttribute | FloatAttribute {
    if (type.kind === "float") {
      if (!text.startsWith("0x")) return floatAttr(normalize(Number(text), type), type);
      const value = floatFromBits(BigInt(text), type.bits);
      return Number.isNaN(value)
        ? { ...floatAttr(value, type), bits: BigInt.asUintN(type.bits, BigInt(text)) }
        : floatAttr(value, type);
    }
    if (!isScalar(type) || text.includes(".")) this.fail(`${text} is no value of type ${type.text}`, start);
    const value = BigInt(text);
    const bits = bitWidth(type);
    if (value !== BigInt.asIntN(bits, value) && value !== BigInt.asUintN(bits, value)) {
      this.fail(`${text} does not fit in ${type.text}`, start);
    }
    return integerAttr(normalize(value, type), type);
  }

  private denseArray(): Attribute {
    this.expect("<");
    const type = parseType(this);
    this.accept(":");
    return denseAttr(
      type,
      this.list(">", () => this.integer()),
    );
  }

  private hashAttribute(): Attribute {
    const start = this.offset;
    const name = this.take(HASH_NAME, "an attribute");
    if (name.includes(".")) return opaqueAttr(this.sees("<") ? name + this.expandAliases(this.balanced()) : name);
    this.seek(start);
    return this.alias(() => this.attribute(), "attribute");
  }

  private expandAliases(text: string): string {
    const resume = this.offset;
    return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|#[A-Za-z_][\w$]*(?![\w$.])/g, (found) =>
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
      Array.from(this.text.matchAll(/^[ \t]*(#[\w$]+)\s*=/gm), (found) => [found[1], found.index + found[0].length]),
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
