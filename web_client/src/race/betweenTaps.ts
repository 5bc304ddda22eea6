import { afterPaint } from "../ui/afterPaint";

/** A hand that tapped this lately is likely to tap again. */
const BUSY_MS = 1000;
const SPACING_MS = 500;

let waiting: (() => void) | null = null;
let timer: number | undefined;
let notBefore = 0;

function run(): void {
  const work = waiting;
  if (!work) return;
  waiting = null;
  clearTimeout(timer);
  notBefore = Math.max(notBefore, performance.now() + SPACING_MS);
  work();
}

/**
 * Draw something that can wait a second where it will not hold up a tap: just after one, or
 * while the hand rests. Newer work replaces what is still waiting.
 */
export function betweenTaps(work: () => void): void {
  if (!waiting) timer = setTimeout(run, notBefore - performance.now());
  waiting = work;
}

function tapped(): void {
  notBefore = performance.now() + BUSY_MS;
  afterPaint(run);
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, tapped, true);
