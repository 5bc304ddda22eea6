import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

const queue: (() => void)[] = [];

function drain(): void {
  for (const work of queue.splice(0)) work();
}

/** Do something once the frame that is being prepared is on its way, so as not to slow it. */
export function afterPaint(work: () => void): void {
  const first = queue.push(work) === 1;
  // A hidden page has no frames, and its work must not pile up.
  if (document.hidden) setTimeout(drain);
  else if (first) requestAnimationFrame(() => setTimeout(drain));
}

/** A signal's value, a frame behind. */
export function useAfterPaint<Value>(source?: ReadonlySignal<Value>): Value | undefined {
  const [, redraw] = useState<Value>();
  useLayoutEffect(() => source?.subscribe((value) => afterPaint(() => redraw(value))), [source]);
  return source?.peek();
}
