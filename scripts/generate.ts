// Writes the files that are made from the op table. A test fails when one of them is stale.
import { writeFileSync } from "node:fs";
import { printIrdl } from "../dialect/export/irdl.ts";
import { printOds } from "../dialect/export/ods.ts";
import { printReference } from "../dialect/export/reference.ts";

writeFileSync("docs/nadyaCore.irdl.mlir", printIrdl());
writeFileSync("docs/nadyaCore.td", printOds());
writeFileSync("docs/dialect-reference.md", printReference());
