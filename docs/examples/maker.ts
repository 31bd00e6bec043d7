import "jigsvg";

const puzzle = document.querySelector("jig-svg")!;
const chooser = document.querySelector("input")!;
const download = document.querySelector("button")!;

function change(attribute: string, value: string): void {
  download.disabled = true;
  puzzle.setAttribute(attribute, value);
}

function usePhoto(photo: File | undefined): void {
  if (!photo) return;
  URL.revokeObjectURL(puzzle.src);
  change("src", URL.createObjectURL(photo));
}

chooser.addEventListener("change", () => usePhoto(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  usePhoto(event.dataTransfer?.files[0]);
});
for (const choice of document.querySelectorAll("select")) {
  choice.addEventListener("change", () => change(choice.name, choice.value));
}
puzzle.addEventListener("jigsvg:ready", () => (download.disabled = false));
download.addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([puzzle.toSvg()], { type: "image/svg+xml" }));
  Object.assign(document.createElement("a"), { href, download: "puzzle.svg" }).click();
});
