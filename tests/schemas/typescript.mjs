/** `node typescript.mjs SCHEMA` prints a TypeScript type for each of the schema's definitions. */

import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const schema = { ...JSON.parse(readFileSync(process.argv[2], "utf8")), type: "object" };
const options = { additionalProperties: false, bannerComment: "", unreachableDefinitions: true };
const text = await compile(schema, "Root", { ...options, style: { printWidth: 120 } });
// The root only holds the definitions, so it and the comments that refer to it are left out.
const withoutRoot = text.replace("export interface Root {}\n", "");
console.log(
  withoutRoot.replaceAll(/( \*\n)? \* This interface was referenced by .*\n.*\n/g, "").replaceAll("/**\n */\n", ""),
);
