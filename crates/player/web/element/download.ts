/** Fetches the files that the attributes of `<jig-svg>` refer to, with errors that state the URL and the cause. */

export interface Download {
  /** The phrase by which error messages refer to the file, such as "the mask /heart.png". */
  name: string;
  url: URL;
  bytes: Uint8Array<ArrayBuffer>;
  /** The file's text if it starts with `<`, as SVG and HTML do, and otherwise `undefined`. */
  markup: string | undefined;
}

/** The most that a gzipped file may inflate to. This is the command line's default limit. */
const MAX_INFLATED_BYTES = 128 << 20;

class InflatedTooFar extends Error {}

/**
 * Fetches `url`, and decompresses the file if it is gzipped. `kind` names the file's role in error messages, such as
 * "mask".
 */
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
    if (!(cause instanceof InflatedTooFar)) throw truncated(name, cause);
    throw new Error(`${name} inflates to more than the inflated-bytes limit of 128 MiB; use a smaller file`);
  });
  if (bytes.length === 0) throw new Error(`${name} is empty; upload it again`);
  return { name, url, bytes, markup: markupOf(bytes) };
}

export function markupOf(bytes: Uint8Array): Download["markup"] {
  return textOf(bytes.subarray(0, 256)).trimStart().startsWith("<") ? textOf(bytes) : undefined;
}

export function textOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

export function truncated(name: string, cause?: unknown): Error {
  return new Error(`${name} is truncated or damaged; upload it again`, { cause });
}

export function rejectHtmlPage({ name, markup }: Download): void {
  if (markup && isHtmlPage(markup)) throw new Error(`${name} is an HTML page; use the address of the file itself`);
}

/** Returns whether `markup` is an HTML page, which many servers send in response to an unknown URL. */
export function isHtmlPage(markup: string): boolean {
  const first = /<(?![?]|!--)(?:!doctype\s+)?([\w:]+)/i.exec(markup)?.[1] ?? "";
  return /^(html|head|body|meta|title|script|link|div|h1|p)$/i.test(first);
}

/** Reads a response's body, and inflates it if it is gzipped. A server may gzip a `.svgz` file a second time. */
async function bodyOf(response: Response, layers = 2): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b || layers === 0) return bytes;
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let length = 0, read = await reader.read(); !read.done; read = await reader.read()) {
    if ((length += read.value.length) > MAX_INFLATED_BYTES) throw new InflatedTooFar();
    chunks.push(read.value);
  }
  return bodyOf(new Response(new Blob(chunks)), layers - 1);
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
