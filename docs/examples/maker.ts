import "jigsvg";

type Control = HTMLInputElement | HTMLSelectElement;

const puzzle = document.querySelector("jig-svg")!;
const form = document.querySelector("form")!;
const chooser = form.querySelector<HTMLInputElement>("[type=file]")!;
const played = form.querySelector<HTMLInputElement>("#played")!;
const download = form.querySelector("button")!;

let shown: { photo: File | undefined; src: string } = { photo: undefined, src: "balloons.svg" };

/**
 * Returns the `<jig-svg>` attributes that the form's controls specify. `undefined` means that the attribute is omitted.
 */
function attributes(): Record<string, string | undefined> {
  const controls = (selector: string) => [...form.querySelectorAll<Control>(selector)];
  const valueOf = (control: Control) => (control.matches("[type=checkbox]:not(:checked)") ? undefined : control.value);
  const tools = controls("#tools :checked").map(({ value }) => value);
  return {
    ...Object.fromEntries(controls(":scope > label > [name]").map((control) => [control.name, valueOf(control)])),
    theme: controls("#theme [name]")
      .map(({ name, value }) => `${name}=${value}`)
      .join(";"),
    tools: tools.length < controls("#tools input").length ? tools.join() : undefined,
    src: shown.src,
  };
}

/** Updates the puzzle's attributes to match the form. The form is the only state, so the two cannot disagree. */
function update(): void {
  const photo = chooser.files?.[0];
  if (photo && photo !== shown.photo) {
    URL.revokeObjectURL(shown.src);
    shown = { photo, src: URL.createObjectURL(photo) };
  }
  for (const [name, value] of Object.entries(attributes())) {
    if ((puzzle.getAttribute(name) ?? undefined) === value) continue;
    download.disabled = true;
    if (value === undefined) puzzle.removeAttribute(name);
    else puzzle.setAttribute(name, value);
  }
}

form.addEventListener("change", update);
form.addEventListener("submit", (event) => event.preventDefault());
// After the user navigates back, the browser restores the form's values without firing `change`.
addEventListener("pageshow", () => setTimeout(update));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer?.files.length) chooser.files = event.dataTransfer.files;
  update();
});
puzzle.addEventListener("jigsvg:ready", () => (download.disabled = false));
download.addEventListener("click", () => {
  const file = puzzle.toSvg({ unplayed: !played.checked });
  const href = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: `${puzzle.title || "puzzle"}.svg` }).click();
});
