/** Fetching what `<jig-svg>` is pointed at, with errors that name their cause. */

import { mendJpeg } from "#wasm";

export async function download(url: URL, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(whyUnreachable(url), { cause });
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url.pathname}; check the address`);
  const blob = await response.blob();
  const start = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  return start[0] === 0x1f && start[1] === 0x8b
    ? new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob()
    : blob;
}

/** The text of a file that holds markup. */
export async function markupOf(file: Blob): Promise<string | undefined> {
  return (await file.slice(0, 256).text()).trimStart().startsWith("<") ? file.text() : undefined;
}

/** An SVG, which can be drawn at any size, or pixels. */
export type Decoded = HTMLImageElement | ImageBitmap;

/** Decodes a picture as the browser shows it: upright, and in sRGB. */
export async function decode(file: Blob): Promise<Decoded> {
  const markup = await markupOf(file);
  const mended = markup === undefined ? mendJpeg(new Uint8Array(await file.arrayBuffer())) : undefined;
  const image = new Image();
  try {
    if (markup === undefined) return await createImageBitmap(mended ? new Blob([mended.slice()]) : file);
    // As an image, an SVG runs no script and loads nothing.
    image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
    await image.decode();
    return Object.assign(image, sizeFromViewBox(markup));
  } catch (cause) {
    throw new Error("the file is neither a puzzle nor a picture that this browser reads; use JPEG, PNG or WebP", {
      cause,
    });
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** An SVG that states no size has its viewBox's, as on the command line. A browser would make it 150 px high. */
function sizeFromViewBox(markup: string): { width: number; height: number } | undefined {
  const root = /<svg\s[^>]*/.exec(markup)?.[0] ?? "";
  if (/\s(width|height)\s*=\s*["'][^"'%]+["']/.test(root)) return undefined;
  const numbers = /\sviewBox\s*=\s*["']\s*([^"']*)/.exec(root)?.[1]?.split(/[\s,]+/) ?? [];
  const [, , width, height] = numbers.map((number) => Math.round(Number(number)));
  return width && height ? { width, height } : undefined;
}

function whyUnreachable(url: URL): string {
  if (url.protocol === "file:") return "a page opened from disk may not read other files; serve the folder over HTTP";
  if (url.origin === location.origin)
    return `${url.pathname} could not be fetched; check the connection, and connect-src in any content security policy`;
  return `${url.origin} could not be read; if it is reachable, it must send the CORS header Access-Control-Allow-Origin`;
}
