// The dialect's types, as IRDL, ODS and the reference page describe them.
import {
  F64,
  fnType,
  functionType,
  I32,
  lvalueType,
  refType,
  STRING,
  structType,
  unionType,
  vecType,
} from "../ir/types.ts";

export interface DialectType {
  readonly summary: string;
  /** Each is a type, or a string. */
  readonly parameters: Readonly<Record<string, "type" | "string">>;
  readonly example: string;
}

export const DIALECT_TYPES: Readonly<Record<string, DialectType>> = {
  lvalue: {
    summary: "A place that holds a value. It is never stored or passed.",
    parameters: { target: "type" },
    example: lvalueType(I32).text,
  },
  ref: {
    summary: 'A borrow, "shared" or "mut".',
    parameters: { target: "type", mode: "string" },
    example: refType(I32, true).text,
  },
  string: { summary: "Bytes on the heap.", parameters: {}, example: STRING.text },
  struct: {
    summary: "A struct that a `nadyaCore.type` op declares.",
    parameters: { name: "string" },
    example: structType("Point").text,
  },
  union: {
    summary: "A union that a `nadyaCore.type` op declares.",
    parameters: { name: "string" },
    example: unionType("Shape").text,
  },
  vec: { summary: "A growable array.", parameters: { element: "type" }, example: vecType(F64).text },
  fn: {
    summary: 'A function value, "shared" or "mut".',
    parameters: { signature: "type", mode: "string" },
    example: fnType(functionType([I32], [I32])).text,
  },
};
