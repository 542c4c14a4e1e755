// The data in an explorer page. Both the generator and the page's own script read these types.
import type { Diagnostic } from "../../dialect/ir/diagnostics.ts";
import type { Life, LifeEvent } from "./lives.ts";

export interface PageEvent extends LifeEvent {
  readonly label: string;
  /** Of a copy, after optimisation. */
  readonly fate?: "kept" | "removed";
}

export interface PageLife extends Omit<Life, "events"> {
  readonly events: readonly PageEvent[];
}

/** A line of IR: its text, and the file and line that it comes from. */
export type IrLine = readonly [string, string, number];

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
  readonly lives: readonly PageLife[];
  readonly diagnostics: readonly Diagnostic[];
  readonly lines: readonly IrLine[];
  readonly passes: readonly PagePass[];
}
