/** Every string that is shown or announced. */

import type { Text as AuthorText } from "#wasm";
import defaults from "../../../document/src/strings/en.json" with { type: "json" };

export type Word = keyof typeof defaults;
export type Say = (word: Word, values?: Record<string, string | number>) => string;

/** The built-in strings of a language, by name. English needs none. */
export type Translation = Readonly<Record<string, string>>;

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|iw|ps|sd|ug|ur|yi)\b|-(arab|hebr)\b/i;

/** `{name}`, or as in ICU's MessageFormat `{name, plural, one {# step} other {# steps}}`. */
const PLACEHOLDER = /\{(\w+)(?:,\s*plural,((?:\s*\w+\s*\{[^{}]*\})+)\s*)?\}/g;
const BRANCH = /(\w+)\s*\{([^{}]*)\}/g;

/** Gives the function that looks a string up, and fills in its placeholders. */
export function translator(text: AuthorText, translation: Translation = {}): Say {
  return (word, values = {}) => {
    // An author who has replaced a tool's name has replaced its short one too.
    const own = text.strings?.[word] ?? text.strings?.[word.replace(/Short$/, "")] ?? translation[word];
    return (own ?? defaults[word]).replace(PLACEHOLDER, (whole, name: string, branches?: string) => {
      const value = values[name];
      if (value === undefined) return whole;
      return branches ? plural(branches, Number(value), own === undefined ? "en" : text.lang) : String(value);
    });
  };
}

/** The language that the player speaks, which is English if it has no words in the author's. */
export function language(text: AuthorText, translation: Translation = {}): { lang: string; dir: string } {
  const hasWords = Object.keys({ ...text.strings, ...translation }).length > 0 || /^en([-_]|$)/i.test(text.lang ?? "");
  const lang = (hasWords && text.lang?.replaceAll("_", "-")) || "en";
  return { lang, dir: RIGHT_TO_LEFT.test(lang) ? "rtl" : "ltr" };
}

function plural(branches: string, count: number, tag = "en"): string {
  const forms = new Map([...branches.matchAll(BRANCH)].map(([, category, form]) => [category, form]));
  // The rules depend on the language alone, and `Intl` throws for a tag that is not well formed.
  const rules = new Intl.PluralRules(/^[a-z]{2,3}(?=[-_]|$)/i.exec(tag)?.[0] ?? "en");
  return (forms.get(rules.select(count)) ?? forms.get("other") ?? "#").replaceAll("#", String(count));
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
