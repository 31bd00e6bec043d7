/** Translates and formats every string that the player shows or announces to screen readers. */

import type { Text as AuthorText } from "#wasm";
import defaults from "../../../document/src/strings/en.json" with { type: "json" };

export type StringName = keyof typeof defaults;
export type Translate = (word: StringName, values?: Record<string, string | number>) => string;

/** The built-in strings of one language, by string name. English needs no translation, since it is the default. */
export type Translation = Readonly<Record<string, string>>;

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|iw|ps|sd|ug|ur|yi)\b|-(arab|hebr)\b/i;

/** Matches a placeholder: `{name}`, or ICU MessageFormat's `{name, plural, one {# step} other {# steps}}`. */
const PLACEHOLDER = /\{(\w+)(?:,\s*plural,((?:\s*\w+\s*\{[^{}]*\})+)\s*)?\}/g;
const BRANCH = /(\w+)\s*\{([^{}]*)\}/g;

/**
 * Returns a function that looks up a string and fills in its placeholders. The author's strings in `text` take priority
 * over `translation`, which takes priority over the English defaults.
 */
export function translator(text: AuthorText, translation: Translation = {}): Translate {
  return (word, values = {}) => {
    // An author's replacement for a tool's name also replaces the short form of that name.
    const own = text.strings?.[word] ?? text.strings?.[word.replace(/Short$/, "")] ?? translation[word];
    return (own ?? defaults[word]).replace(PLACEHOLDER, (whole, name: string, branches?: string) => {
      const value = values[name];
      if (value === undefined) return whole;
      return branches ? plural(branches, Number(value), own === undefined ? "en" : text.lang) : String(value);
    });
  };
}

/** Returns the interface's language tag and text direction: the author's language if it has strings, else English. */
export function language(text: AuthorText, translation: Translation = {}): { lang: string; dir: string } {
  const hasWords = Object.keys({ ...text.strings, ...translation }).length > 0 || /^en([-_]|$)/i.test(text.lang ?? "");
  const lang = (hasWords && text.lang?.replaceAll("_", "-")) || "en";
  return { lang, dir: RIGHT_TO_LEFT.test(lang) ? "rtl" : "ltr" };
}

function plural(branches: string, count: number, tag = "en"): string {
  const forms = new Map([...branches.matchAll(BRANCH)].map(([, category, form]) => [category, form]));
  // Pass only the language subtag: plural rules depend on nothing else, and `Intl` throws on a malformed tag.
  const rules = new Intl.PluralRules(/^[a-z]{2,3}(?=[-_]|$)/i.exec(tag)?.[0] ?? "en");
  return (forms.get(rules.select(count)) ?? forms.get("other") ?? "#").replaceAll("#", String(count));
}

/** Returns `message` with its first letter capitalised and a full stop added. */
export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/** Formats a duration as minutes and seconds (`1:05`), with hours if there are any (`2:01:05`). */
export function duration(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}
