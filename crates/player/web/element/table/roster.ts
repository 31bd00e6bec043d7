/** The list of the players at a table, with an input field for the local player's name. */

import { make } from "../../game/dom.ts";
import * as local from "../../game/saving/local.ts";
import type { Translate } from "../../game/words.ts";
import type { Player } from "./generated/messages.ts";

/** The colours that identify players. Each is light enough to be a background for black text. */
const COLOURS = ["#ff8a80", "#82b1ff", "#69f0ae", "#ffb74d", "#ea80fc", "#4dd0e1", "#eeff41", "#bcaaa4"];

const NAME_STORAGE = { key: "jigsvg-player", version: 1 };
const MAX_NAME_LENGTH = 24;

export function colourOf({ number }: Player): string {
  return COLOURS[(number - 1) % COLOURS.length]!;
}

export function nameOf({ name, number }: Player, say: Translate): string {
  return name || say("player", { number });
}

export class Roster {
  readonly element: HTMLElement;
  readonly #field: HTMLInputElement;
  readonly #list: HTMLElement;
  readonly #people = new Map<string, Player>();
  readonly #you: string;
  readonly #say: Translate;

  /**
   * Creates the list of players, where `you` is the local player's id. `renamed` is called when that player changes
   * their name, and `done` when they press Enter or Escape in the name field.
   */
  constructor(you: string, say: Translate, { renamed, done }: { renamed(): void; done(): void }) {
    [this.#you, this.#say] = [you, say];
    const label = say("yourName");
    const attributes = {
      "aria-label": label,
      title: label,
      maxlength: MAX_NAME_LENGTH,
      autocomplete: "off",
      dir: "auto",
    };
    const field = (this.#field = make("input", attributes));
    field.value = local.readJson<{ name?: string }>(NAME_STORAGE.key)?.name ?? "";
    field.addEventListener("change", () => {
      local.write(NAME_STORAGE.key, JSON.stringify({ version: NAME_STORAGE.version, name: field.value }));
      renamed();
    });
    field.addEventListener("keydown", (event) => {
      // Stop typed letters from triggering the game's keyboard shortcuts.
      event.stopPropagation();
      if (!event.isComposing && (event.key === "Enter" || event.key === "Escape")) done();
    });
    this.#list = make("ul", { "aria-label": say("players") });
    this.element = make("div", { class: "roster" }, field, this.#list);
  }

  get name(): string {
    return this.#field.value;
  }

  update(person: Player): void {
    const known = this.#people.get(person.id);
    this.#people.set(person.id, person);
    if (known?.name !== person.name || known.number !== person.number) this.#show();
  }

  remove(ids: Iterable<string> = this.#people.keys()): void {
    for (const id of ids) this.#people.delete(id);
    this.#show();
  }

  #show(): void {
    this.#list.replaceChildren();
    for (const person of [...this.#people.values()].toSorted((a, b) => a.number - b.number)) {
      const [name, isYou] = [nameOf(person, this.#say), person.id === this.#you];
      const chip = isYou ? this.#field : this.#list.appendChild(make("li", { dir: "auto" }, name));
      chip.style.setProperty("--player", colourOf(person));
      if (isYou) this.#field.placeholder = this.#say("player", { number: person.number });
    }
  }
}
