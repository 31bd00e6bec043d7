/** Loads the native addon, encodes requests to it as JSON, and decodes its replies. */

import { fileURLToPath } from "node:url";
import { errorOf } from "./errors.js";

/** A call of one of the addon's functions. It mirrors `Call` in `crates/jigsvg/src/bindings/mod.rs`. */
export interface Request {
  function: string;
  arguments: unknown[];
  options: object;
}

/** The description of the running test that is sent to the addon with an assertion. */
export interface Test {
  file: string;
  name: string;
  /** The name of the test runner's project, if the test's name does not already include it. */
  project?: string | undefined;
  /** The folder that holds the test's snapshots. */
  snapshots?: string;
  /** The prefix of the test's snapshot names, for a snapshot folder that several test files share. */
  prefix?: string;
  /**
   * The folder in which an earlier release of jigsvg stored the test's snapshots. It is set only where that layout let
   * different tests share one picture.
   */
  earlierSnapshots?: string;
  update?: Update;
  /** Whether the assertion is negated with `.not`. */
  negated: boolean;
}

/** Which snapshots a test run may write: none, only missing ones, or missing and changed ones. */
export type Update = "none" | "new" | "all";

interface Reply {
  json: string;
  file?: Uint8Array;
}

interface DecodedReply<Result> {
  result: Result;
  file: Uint8Array;
}

interface Addon {
  call(request: string, files: Uint8Array[]): Promise<Reply>;
  callNow(request: string, files: Uint8Array[]): Reply;
  runCommand(words: string[]): number;
}

export const addon: Addon = require("../jigsvg.node");

export async function call<Result>(request: Request): Promise<DecodedReply<Result>> {
  return decode(await addon.call(...encode(request)));
}

export function callNow<Result>(request: Request): DecodedReply<Result> {
  return decode(addon.callNow(...encode(request)));
}

/** Calls the addon function `name` with the arguments `values`, and returns its result without any file it made. */
export async function run<Result>(name: string, values: unknown[], options: object): Promise<Result> {
  return (await call<Result>({ function: name, arguments: values, options })).result;
}

/**
 * Serialises a request, and returns the JSON and the byte arrays that the JSON refers to by index. Types are not
 * detected with `instanceof`, because Jest runs tests in a sandbox with its own copies of the built-in classes.
 */
function encode(request: Request): [string, Uint8Array[]] {
  const files: Uint8Array[] = [];
  const toJsonValue = (value: unknown): unknown => {
    // Numbers are sent as strings, because JSON would turn NaN into null, which means that an option is omitted.
    if (typeof value === "number" || typeof value === "bigint") return String(value);
    if (typeof value === "string") return value.toWellFormed();
    if (typeof value !== "object" || value === null) return value;
    if (ArrayBuffer.isView(value)) {
      return { bytes: files.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1 };
    }
    if ("byteLength" in value) return toJsonValue(new Uint8Array(value as ArrayBuffer));
    if ("href" in value && "protocol" in value) return pathOf(value as URL);
    if ("svg" in value && typeof value.svg === "string") return toJsonValue(value.svg);
    if (Array.isArray(value)) return value.map(toJsonValue);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, toJsonValue(inner)]));
  };
  if (typeof request.options !== "object" || request.options === null || Array.isArray(request.options)) {
    throw errorOf("InvalidValue", "the options must be an object");
  }
  return [JSON.stringify(toJsonValue(request)), files];
}

function pathOf({ href, protocol }: URL): string {
  if (protocol !== "file:")
    throw errorOf("InvalidValue", `${href} is not a file URL; fetch the URL, and pass the bytes`);
  return fileURLToPath(href);
}

function decode<Result>({ json, file = new Uint8Array() }: Reply): DecodedReply<Result> {
  const { result, error } = JSON.parse(json);
  if (error) throw errorOf(error.code, error.message);
  return { result, file };
}
