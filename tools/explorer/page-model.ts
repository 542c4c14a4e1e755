// The data in an explorer page. Both the generator and the page's own script read these types.
import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import type { Location } from "../../dialect/ir/location.ts";
import type { Fate } from "../../passes/ownership/record.ts";
import type { Life } from "./lives.ts";

/** A copy or a drop, which stands at the end of its place. */
export interface PageLabel {
  readonly kind: "copy" | "drop";
  readonly text: string;
  readonly loc: Location;
  /** The position of its variable among the lives, or -1. */
  readonly life: number;
  /** After optimisation. A drop has one only if a program can notice it. */
  readonly fate?: Fate;
  /** Why a copy is kept. */
  readonly reasons: readonly string[];
}

/** A line of IR: its text, and the file and line that it comes from, and then those of the calls and splices around it. */
export type IrLine = readonly [string, ...(readonly [string, number])[]];

export interface PagePass {
  readonly name: string;
  readonly summary: string;
  /** Numbers in `lines`, with the lines that the pass removed still in their places. */
  readonly rows: readonly number[];
  /** A character for each row: `+`, `-` or a space. */
  readonly marks: string;
}

export interface PageModel {
  readonly level: number;
  readonly files: readonly { readonly name: string; readonly lines: readonly string[] }[];
  readonly lives: readonly Life[];
  readonly labels: readonly PageLabel[];
  readonly diagnostics: readonly Diagnostic[];
  readonly lines: readonly IrLine[];
  readonly passes: readonly PagePass[];
}
