import { LIMITS } from "./limits.ts";
import { compareLocations, type Location } from "./location.ts";

export type ErrorCode =
  | "syntax"
  | "unknown-name"
  | "duplicate-name"
  | "type-mismatch"
  | "literal-range"
  | "trait-mismatch"
  | "immutable"
  | "borrow-rvalue"
  | "not-copyable"
  | "use-after-move"
  | "move-out-of-borrow"
  | "move-out-of-drop"
  | "borrow-conflict"
  | "borrow-outlives-owner"
  | "non-exhaustive"
  | "data-race"
  | "limit-exceeded"
  | "compile-time"
  | "cycle"
  | "bad-shape"
  | "invalid-ir"
  | "invalid-ownership";

export type WarningCode =
  | "unused-guard"
  | "unreachable-arm"
  | "bad-shape"
  | "unused-result"
  | "unused-value"
  | "semicolon-in-list"
  | "type-mismatch"
  | "not-a-quote"
  | "unknown-name";
export type RemarkCode = "copy" | "temporary" | "loop";
export type DiagnosticCode = ErrorCode | WarningCode | RemarkCode;

export interface Note {
  readonly message: string;
  readonly loc?: Location;
}

export interface Details {
  readonly notes?: readonly Note[];
  readonly help?: string;
}

export interface Diagnostic extends Details {
  readonly severity: "error" | "warning" | "remark";
  readonly code: DiagnosticCode;
  readonly message: string;
  readonly loc: Location;
}

export interface Origin {
  /** Innermost first. */
  readonly uses: readonly Note[];
  /** For an instance of the core library's: the program's own use, which is where errors are reported. */
  readonly blame?: Location;
}

function withOrigin(diagnostic: Diagnostic, { uses, blame }: Origin): Diagnostic {
  const notes = [...(diagnostic.notes ?? [])];
  if (!blame) return { ...diagnostic, notes: [...notes, ...uses] };
  const inside = { message: "it arises here, in the core library", loc: diagnostic.loc };
  return { ...diagnostic, loc: blame, notes: [inside, ...uses.filter(({ loc }) => loc !== blame)], help: undefined };
}

function withLanding(diagnostic: Diagnostic): Diagnostic {
  const { loc, notes = [] } = diagnostic;
  return loc.landing && !notes.some((note) => note.loc === loc.landing)
    ? { ...diagnostic, notes: [{ message: "this code lands here", loc: loc.landing }, ...notes] }
    : diagnostic;
}

/** Collects what the front end and the passes report. The same message at the same place counts once. */
export class Diagnostics {
  private byKey = new Map<string, Diagnostic>();
  errorCount = 0;
  /** It counts a repeated error too. */
  errorReports = 0;

  /** It counts warnings too. */
  reports = 0;
  private origin: Origin | undefined = undefined;

  /** An `errorLimit` of 0 is none. */
  constructor(
    private readonly errorLimit: number = LIMITS.errors,
    /** By function symbol: the uses that made it, if it is a template's instance. */
    readonly origins = new Map<string, Origin>(),
  ) {}

  /** Whether there are more errors than will be shown. */
  get isFull(): boolean {
    return this.errorLimit > 0 && this.errorCount > this.errorLimit;
  }

  /** Runs `action`, and adds to what it reports how that function came to be. */
  within<T>(symbol: string, action: () => T): T {
    return this.withOrigin(this.origins.get(symbol) ?? this.origin, action);
  }

  withoutOrigin<T>(action: () => T): T {
    return this.withOrigin(undefined, action);
  }

  /** Takes over the errors and warnings of another run over some of the same functions. */
  adopt(other: Diagnostics): void {
    for (const [key, diagnostic] of other.byKey) this.keep(key, diagnostic);
  }

  private withOrigin<T>(origin: Origin | undefined, action: () => T): T {
    const outer = this.origin;
    this.origin = origin;
    try {
      return action();
    } catch (error) {
      if (error instanceof FatalError) error.origin ??= origin;
      throw error;
    } finally {
      this.origin = outer;
    }
  }

  /** Runs `action`, and gives what it reports instead of keeping that. */
  setAside(action: () => void): Diagnostic[] {
    const { byKey, errorCount, errorReports } = this;
    [this.byKey, this.errorCount] = [new Map(), 0];
    try {
      action();
      return this.all();
    } finally {
      [this.byKey, this.errorCount, this.errorReports] = [byKey, errorCount, errorReports];
    }
  }

  add(reported: Diagnostic): void {
    const diagnostic = withLanding(this.origin ? withOrigin(reported, this.origin) : reported);
    const { severity, code, message, loc } = diagnostic;

    // One mistake in a template has other types in its message for each instance.
    const key = `${severity} ${loc.file}:${loc.line}:${loc.column} ${code} ${this.origin && severity === "error" ? "" : message}`;
    this.keep(key, diagnostic);
  }

  addFatal({ diagnostic, origin }: FatalError): void {
    this.withOrigin(origin, () => this.add(diagnostic));
  }

  private keep(key: string, diagnostic: Diagnostic): void {
    this.reports++;
    if (diagnostic.severity === "error") this.errorReports++;
    if (this.byKey.has(key)) return;
    this.byKey.set(key, diagnostic);
    if (diagnostic.severity === "error") this.errorCount++;
  }

  error(code: ErrorCode, loc: Location, message: string, details: Details = {}): void {
    this.add({ severity: "error", code, loc, message, ...details });
  }

  warning(code: WarningCode, loc: Location, message: string, details: Details = {}): void {
    this.add({ severity: "warning", code, loc, message, ...details });
  }

  remark(code: RemarkCode, loc: Location, message: string, details: Details = {}): void {
    this.add({ severity: "remark", code, loc, message, ...details });
  }

  /** Everything reported, in source order. */
  all(): Diagnostic[] {
    return [...this.byKey.values()].sort((a, b) => compareLocations(a.loc, b.loc));
  }
}

/** Thrown where one error makes it pointless to go on, such as in the IR parser. */
export class FatalError extends Error {
  readonly diagnostic: Diagnostic;
  /** That of the function which it was thrown in. */
  origin: Origin | undefined = undefined;

  constructor(code: ErrorCode, loc: Location, message: string, details: Details = {}) {
    super(message);
    this.diagnostic = { severity: "error", code, loc, message, ...details };
  }
}
