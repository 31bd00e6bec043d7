/** Fetching what `<jig-svg>` is pointed at, with errors that name the address and the cause. */

export interface Download {
  /** How a message names it, as in "the mask /heart.png". */
  name: string;
  url: URL;
  bytes: Uint8Array<ArrayBuffer>;
  /** Its text, if it is markup. */
  markup: string | undefined;
}

/** `kind` is what the file is meant to be: "mask", say. */
export async function download(url: URL, kind: string, signal: AbortSignal): Promise<Download> {
  const name = `the ${kind} ${addressOf(url)}`;
  const response = await fetch(url, { signal }).catch((cause: unknown) => {
    throw new Error(`${name} ${whyUnreachable(url)}`, { cause });
  });
  if (!response.ok) {
    const remedy = response.status >= 500 ? "the server has failed, so try again later" : "check the address";
    throw new Error(`the server answered ${response.status} for ${name}; ${remedy}`);
  }
  const bytes = await bodyOf(response).catch((cause: unknown) => {
    throw truncated(name, cause);
  });
  if (bytes.length === 0) throw new Error(`${name} is empty; upload it again`);
  const isMarkup = textOf(bytes.subarray(0, 256)).trimStart().startsWith("<");
  return { name, url, bytes, markup: isMarkup ? textOf(bytes) : undefined };
}

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function truncated(name: string, cause?: unknown): Error {
  return new Error(`${name} is truncated or damaged; upload it again`, { cause });
}

export function refusePage({ name, markup }: Download): void {
  if (markup && isPage(markup)) throw new Error(`${name} is an HTML page; use the address of the file itself`);
}

/** Whether markup is a web page, which is what many servers send for an address that they do not know. */
export function isPage(markup: string): boolean {
  const first = /<(?![?]|!--)(?:!doctype\s+)?([\w:]+)/i.exec(markup)?.[1] ?? "";
  return /^(html|head|body|meta|title|script|link|div|h1|p)$/i.test(first);
}

async function bodyOf(response: Response): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return bodyOf(new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))));
}

function addressOf(url: URL): string {
  if (url.protocol === "data:") return `${url.href.slice(0, 30)}…`;
  return url.origin === location.origin && url.protocol.startsWith("http") ? url.pathname + url.search : url.href;
}

function whyUnreachable(url: URL): string {
  if (url.protocol === "file:") return "may not be read by a page opened from disk; serve the folder over HTTP";
  if (url.origin === location.origin)
    return "could not be fetched; check the connection, and connect-src in any content security policy";
  return "could not be read; if its server is reachable, it must send the CORS header Access-Control-Allow-Origin";
}
