/** Sizes past which input gets `limit-exceeded`. Each is far above what real programs need. */
export const LIMITS = {
  /** Bytes of one source file. */
  sourceBytes: 16 * 1024 * 1024,
  /** Bytes of one MLIR file; a dump is some fifty times its source. */
  mlirBytes: 400 * 1024 * 1024,
  /** Brackets, prefix operators or types inside one another. Expressions, and MLIR, may nest twice as deep. */
  nesting: 256,
  /** Links of one chain of operators, fields, calls or `else if`, with the longest chain inside it. */
  chain: 20_000,
  /** Parts of one type, with every struct in it written out. */
  typeSize: 10_000,
  /** Templates or generic types that instantiate one another. */
  templateDepth: 64,
  /** Instances of templates and generic types in one program. */
  instances: 20_000,
  /** Bytes of one constant string, or of an MLIR alias written out. */
  constantBytes: 16 * 1024 * 1024,
  /** Bytes of the type that an MLIR alias stands for, written out. */
  aliasedTypeBytes: 1024 * 1024,
  /** Ops that the computation of one constant or splice may run. */
  steps: 60_000_000,
  /** Bytes that it may hold at one time, with 16 for each element. */
  stageBytes: 256 * 1024 * 1024,
  /** Its calls inside one another. */
  stageDepth: 20_000,
  /** Expressions that the splices of one program may put into it. */
  generatedParts: 500_000,
  errors: 50,
} as const;

export const isStackOverflow = (error: unknown): boolean =>
  error instanceof RangeError && error.message.includes("call stack");
