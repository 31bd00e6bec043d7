/** The page's words, in the first of the browser's languages that the page speaks. */

import { language } from "../game/words.ts";
import ar from "./strings/ar.json" with { type: "json" };
import de from "./strings/de.json" with { type: "json" };
import en from "./strings/en.json" with { type: "json" };
import es from "./strings/es.json" with { type: "json" };
import fr from "./strings/fr.json" with { type: "json" };
import it from "./strings/it.json" with { type: "json" };
import ja from "./strings/ja.json" with { type: "json" };
import ko from "./strings/ko.json" with { type: "json" };
import nl from "./strings/nl.json" with { type: "json" };
import pl from "./strings/pl.json" with { type: "json" };
import pt from "./strings/pt.json" with { type: "json" };
import ru from "./strings/ru.json" with { type: "json" };
import zhHant from "./strings/zh-hant.json" with { type: "json" };
import zh from "./strings/zh.json" with { type: "json" };

export type StringName = keyof typeof en;

const TRANSLATIONS: Record<string, typeof en> = {
  en,
  ar,
  de,
  es,
  fr,
  it,
  ja,
  ko,
  nl,
  pl,
  pt,
  ru,
  zh,
  "zh-Hant": zhHant,
};

export const LANGUAGES = Object.keys(TRANSLATIONS);

export const LANGUAGE =
  (globalThis.navigator?.languages ?? [])
    .map((tag) => (/^zh-(hant|tw|hk|mo)\b/i.test(tag) ? "zh-Hant" : tag.split("-")[0]!.toLowerCase()))
    .find((tag) => LANGUAGES.includes(tag)) ?? "en";

const STRINGS = TRANSLATIONS[LANGUAGE]!;

export const DIRECTION = language({ lang: LANGUAGE }, STRINGS).dir;

export function say(name: StringName, values: Record<string, string | number> = {}): string {
  return STRINGS[name].replace(/\{(\w+)\}/g, (_, key: string) => String(values[key]));
}
