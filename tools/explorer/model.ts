import type { Job } from "../translate.ts";

export const explore = (r: Job) => ({ files: [{ name: r.file }], diagnostics: [] });
