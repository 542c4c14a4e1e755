import { fileURLToPath } from "node:url";

/** The package's own folder. This file is one level below it, as a source and when bundled. */
export const PACKAGE_ROOT = fileURLToPath(new URL("..", import.meta.url));
