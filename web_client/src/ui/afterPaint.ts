import type { ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";

/** Do something once the frame that is being prepared is on its way, so as not to slow it. */
export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

/** A signal's value, a frame behind. */
export function useAfterPaint<Value>(source?: ReadonlySignal<Value>): Value | undefined {
  const [, redraw] = useState<Value>();
  useLayoutEffect(() => source?.subscribe((value) => afterPaint(() => redraw(value))), [source]);
  return source?.peek();
}
