/** The addon, and the requests that it takes. */

import { fileURLToPath } from "node:url";
import { errorOf } from "./errors.js";

/** A `Call` of `crates/jigsvg/src/bindings/mod.rs`. */
export interface Request {
  function: string;
  arguments: unknown[];
  options: object;
}

/** The test that makes an assertion. */
export interface Test {
  file: string;
  name: string;
  /** The runner's project, if the name does not say that. */
  project?: string | undefined;
  snapshots?: string;
  /** What the names of its snapshots start with, in a folder that other files of tests share. */
  prefix?: string;
  /** Where an earlier release kept its snapshots, if that let tests share a picture. */
  earlierSnapshots?: string;
  update?: Update;
  negated: boolean;
}

/** The snapshots that a run may write. */
export type Update = "none" | "new" | "all";

interface Reply {
  json: string;
  file?: Uint8Array;
}

interface Answer<Result> {
  result: Result;
  file: Uint8Array;
}

interface Addon {
  call(request: string, files: Uint8Array[]): Promise<Reply>;
  callNow(request: string, files: Uint8Array[]): Reply;
  runCommand(words: string[]): number;
}

export const addon: Addon = require("../jigsvg.node");

export async function call<Result>(request: Request): Promise<Answer<Result>> {
  return decode(await addon.call(...encode(request)));
}

export function callNow<Result>(request: Request): Answer<Result> {
  return decode(addon.callNow(...encode(request)));
}

/** Calls a function, and returns only its result. */
export async function run<Result>(name: string, values: unknown[], options: object): Promise<Result> {
  return (await call<Result>({ function: name, arguments: values, options })).result;
}

/** A request as JSON, and the bytes that it refers to. Jest's tests have other classes, so nothing here is `instanceof`. */
function encode(request: Request): [string, Uint8Array[]] {
  const files: Uint8Array[] = [];
  const plain = (value: unknown): unknown => {
    // JSON would turn NaN into null, which leaves an option out.
    if (typeof value === "number" || typeof value === "bigint") return String(value);
    if (typeof value === "string") return value.toWellFormed();
    if (typeof value !== "object" || value === null) return value;
    if (ArrayBuffer.isView(value)) {
      return { bytes: files.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1 };
    }
    if ("byteLength" in value) return plain(new Uint8Array(value as ArrayBuffer));
    if ("href" in value && "protocol" in value) return pathOf(value as URL);
    if ("svg" in value && typeof value.svg === "string") return plain(value.svg);
    if (Array.isArray(value)) return value.map(plain);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, plain(inner)]));
  };
  if (typeof request.options !== "object" || request.options === null || Array.isArray(request.options)) {
    throw errorOf("InvalidValue", "the options must be an object");
  }
  return [JSON.stringify(plain(request)), files];
}

function pathOf({ href, protocol }: URL): string {
  if (protocol !== "file:") throw errorOf("InvalidValue", `${href} is no file; fetch it, and give its bytes`);
  return fileURLToPath(href);
}

function decode<Result>({ json, file = new Uint8Array() }: Reply): Answer<Result> {
  const { result, error } = JSON.parse(json);
  if (error) throw errorOf(error.code, error.message);
  return { result, file };
}
