/** The confetti animation that plays when the puzzle is finished. */

import { make, prefersReducedMotion } from "../dom.ts";

const CONFETTI = ["#ffe082", "#ff8a80", "#80d8ff", "#b9f6ca", "#ea80fc"];

export function throwConfetti(stage: HTMLElement): void {
  if (prefersReducedMotion()) return;
  for (let index = 0; index < 70; index++) {
    const scrap = make("div", { class: "confetti" });
    scrap.style.cssText = `left:${Math.random() * 100}%;background:${CONFETTI[index % CONFETTI.length]}`;
    stage.append(scrap);
    const landing = `translate(${(Math.random() - 0.5) * 240}px,${stage.clientHeight + 40}px) rotate(${(Math.random() - 0.5) * 1400}deg)`;
    const timing = { duration: 1700 + Math.random() * 1300, delay: Math.random() * 700, easing: "ease-in" };
    scrap.animate({ transform: landing }, timing).onfinish = () => scrap.remove();
  }
}

export function sweepConfetti(stage: HTMLElement): void {
  for (const scrap of stage.querySelectorAll(".confetti")) scrap.remove();
}
