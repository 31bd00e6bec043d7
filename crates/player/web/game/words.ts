/** Every string that is shown or announced. */

import type { Text as AuthorText } from "#wasm";
import defaults from "../../../document/src/strings/en.json" with { type: "json" };

export type Word = keyof typeof defaults;
export type Say = (word: Word, values?: Record<string, string | number>) => string;

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|iw|ps|sd|ug|ur|yi)\b|-(arab|hebr)\b/i;

/** Gives the function that looks a string up, and fills in its `{placeholders}`. */
export function translator(text: AuthorText): Say {
  return (word, values = {}) => {
    const template = text.strings?.[word] ?? defaults[word];
    return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
  };
}

export function language(text: AuthorText): { lang: string; dir: string } {
  const lang = text.lang?.replaceAll("_", "-") ?? "en";
  return { lang, dir: RIGHT_TO_LEFT.test(lang) ? "rtl" : "ltr" };
}

/** An error's message, with a capital and a full stop. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** `1:05`, or `2:01:05`. */
export function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}
