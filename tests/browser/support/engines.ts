/** Drivers for Debian's builds of Firefox and WebKit, which Playwright cannot control. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { launch } from "puppeteer-core";
import { which } from "./programs.ts";
import type { Evaluate, Point, Pointer } from "./table.ts";

export interface Engine {
  goto(url: string): Promise<unknown>;
  evaluate: Evaluate;
  pointer: Pointer;
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
}

export async function firefox(): Promise<Engine> {
  const browser = await launch({
    browser: "firefox",
    executablePath: which("firefox-esr"),
    defaultViewport: { width: 1440, height: 900 },
    timeout: 90_000,
  });
  const page = await browser.newPage();
  const move = ({ x, y }: Point) => page.mouse.move(Math.round(x), Math.round(y));
  return {
    goto: (url) => page.goto(url, { timeout: 120_000 }),
    evaluate: (expression) => page.evaluate(expression),
    pointer: { down: (at) => move(at).then(() => page.mouse.down()), move, up: () => page.mouse.up() },
    screenshot: async () => Buffer.from(await page.screenshot({ captureBeyondViewport: false })),
    close: () => browser.close(),
  };
}

export async function webkit(environment: Record<string, string> = {}): Promise<Engine> {
  const port = await freePort();
  const words = [
    "--auto-servernum",
    "--server-args=-screen 0 1440x1000x24",
    "WebKitWebDriver",
    "--host=127.0.0.1",
    `--port=${port}`,
  ];
  const env = { ...process.env, ...environment };
  const driver = spawn("xvfb-run", words, { detached: true, stdio: "ignore", env });
  let base = `http://127.0.0.1:${port}`;
  const call = async (method: string, path: string, body?: unknown) => {
    const { value } = await (await fetch(base + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  for (let tries = 0; tries < 300 && !(await call("GET", "/status").catch(() => false)); tries++) {
    await new Promise((wake) => setTimeout(wake, 100));
  }
  const binary = execFileSync("find", ["/usr/lib", "-maxdepth", "3", "-name", "MiniBrowser"], {
    encoding: "utf8",
  }).split("\n")[0];
  const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": { binary, args: ["--automation"] } } };
  base += `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
  await call("POST", "/window/rect", { x: 0, y: 0, width: 1440, height: 940 });
  const act = (...actions: object[]) =>
    call("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  const moveTo = ({ x, y }: Point) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  return {
    goto: (url) => call("POST", "/url", { url }),
    evaluate: (expression) => call("POST", "/execute/sync", { script: `return ${expression}`, args: [] }),
    pointer: {
      down: (at) => act(moveTo(at), { type: "pointerDown", button: 0 }),
      move: (to) => act(moveTo(to)),
      up: () => act({ type: "pointerUp", button: 0 }),
    },
    screenshot: async () => Buffer.from(await call("GET", "/screenshot"), "base64"),
    close: async () => {
      await call("DELETE", "").catch(() => {});
      process.kill(-driver.pid!);
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}
