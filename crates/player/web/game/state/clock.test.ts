import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "./clock.ts";

test("the clock runs only while it is started and the page shows", (context) => {
  const page = Object.assign(new EventTarget(), { hidden: false });
  Object.assign(globalThis, { document: page });
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const show = (shown: boolean) => Object.assign(page, { hidden: !shown }).dispatchEvent(new Event("visibilitychange"));

  const clock = new Clock(new AbortController().signal);
  clock.reset(1000);
  for (const step of [() => {}, () => clock.run(true), () => show(false), () => show(true), () => clock.run(false)]) {
    step();
    now += 10;
  }
  assert.equal(clock.milliseconds, 1020);
});
