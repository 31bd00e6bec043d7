/** A folder of test files, served over HTTP on the loopback address together with the repository's files. */

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { ROOT, SAMPLE, jigsvg } from "./programs.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};

export const MODULE = '<script type="module" src="/repository/crates/player/dist/jigsvg.js"></script>';

export class Site {
  readonly folder: string;
  /** Extra HTTP headers that the server adds to every file it serves. */
  headers: Record<string, string> = {};
  readonly #server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url ?? "", "http://127.0.0.1").pathname);
    try {
      const body = readFileSync(
        path.startsWith("/repository/") ? join(ROOT, path.slice("/repository".length)) : this.path(path),
      );
      response
        .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...this.headers })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });

  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  async start(): Promise<this> {
    await new Promise<void>((listening) => this.#server.listen(0, "127.0.0.1", listening));
    return this;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  url(name: string): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}/${name}`;
  }

  fileUrl(name: string): string {
    return pathToFileURL(this.path(name)).href;
  }

  read(name: string): string {
    return readFileSync(this.path(name), "utf8");
  }

  /** Returns the RGBA bytes of the PNG file `name`. */
  pixels(name: string): Buffer {
    return PNG.sync.read(readFileSync(this.path(name))).data;
  }

  write(name: string, content: string | Buffer): string {
    writeFileSync(this.path(name), content);
    return this.url(name);
  }

  /** Cuts the sample picture into the puzzle file `name`, and returns its URL. The default is a 4×3 grid. */
  cut(name: string, ...flags: string[]): string {
    const count = flags.includes("--pieces") || flags.includes("--grid") ? [] : ["--grid", "4x3"];
    jigsvg("cut", SAMPLE, "--max-size", "900", ...count, ...flags, "-o", this.path(name));
    return this.url(name);
  }

  /** Renders the sample picture to `photo.png`. */
  photo(): void {
    jigsvg("render", SAMPLE, "--width", "600", "-o", this.path("photo.png"));
  }

  page(body: string, name = "page.html"): string {
    const head =
      '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1"><link rel="icon" href="data:,">';
    return this.write(
      name,
      `<!doctype html><html lang="en">${head}<title>Test</title><main><h1>Test</h1>${body}</main></html>`,
    );
  }
}
