import { useLayoutEffect, useRef } from "preact/hooks";
import type { Hand } from "./hand";

const DRAG_FROM_PX = 8;
/** A click this soon after a pointer event is the same gesture, not assistive technology. */
const SAME_GESTURE_MS = 500;

interface Press {
  pointer: number;
  spot: number;
  x: number;
  y: number;
  /** The press has not yet counted as a tap: letting go will, and dragging away will not. */
  undecided: boolean;
  dragged?: HTMLElement[];
}

export function spotOf(target: EventTarget | null | undefined): number | null {
  const spot = (target as Element | null)?.closest<HTMLElement>("[data-spot]")?.dataset.spot;
  return spot === undefined ? null : Number(spot);
}

/**
 * A board's pointer handlers. They act as the finger lands wherever that is unambiguous, which is
 * a tenth of a second sooner than a click. On a board that `pans`, a finger may mean to scroll.
 */
export function usePointer(hand: Hand, pans: boolean) {
  const press = useRef<Press | null>(null);
  const lastPointerAt = useRef(-Infinity);

  const finish = () => {
    for (const card of press.current?.dragged ?? []) {
      card.style.removeProperty("translate");
      card.classList.remove("dragged");
    }
    press.current = null;
  };
  useLayoutEffect(() => {
    if (!hand.grip && press.current?.dragged) finish();
  });

  const own = (event: PointerEvent) =>
    press.current?.pointer === event.pointerId ? press.current : null;

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      // With two thumbs, the second lands before the first has lifted.
      const earlier = press.current;
      finish();
      if (earlier?.undecided && !event.isPrimary) hand.tap(earlier.spot);
      const spot = spotOf(event.target);
      if (spot === null) return hand.release();
      const mayScroll = pans && event.pointerType === "touch";
      const wasHolding = hand.held() !== null;
      if (!mayScroll && hand.accepts(spot)) return hand.put(spot);
      if (!mayScroll && !wasHolding) hand.pick(spot);
      const { pointerId: pointer, clientX: x, clientY: y } = event;
      press.current = { pointer, spot, x, y, undecided: mayScroll || wasHolding };
    },

    onPointerMove(event: PointerEvent) {
      const current = own(event);
      if (!current || (pans && event.pointerType === "touch")) return;
      if (!event.buttons) return finish();
      const board = event.currentTarget as HTMLElement;
      const [dx, dy] = [event.clientX - current.x, event.clientY - current.y];
      if (!current.dragged) {
        if (Math.hypot(dx, dy) < DRAG_FROM_PX) return;
        if (hand.held()?.spot !== current.spot) return hand.pick(current.spot);
        current.dragged = [...board.querySelectorAll<HTMLElement>(".held")];
        board.setPointerCapture(event.pointerId);
      }
      for (const card of current.dragged) {
        card.classList.add("dragged");
        card.style.translate = `${dx}px ${dy}px`;
      }
    },

    onPointerUp(event: PointerEvent) {
      lastPointerAt.current = event.timeStamp;
      const current = own(event);
      if (!current) return;
      // Asked first: asking settles the styles, and the cards would leap back before they glide.
      const under = current.dragged
        ? document.elementFromPoint(event.clientX, event.clientY)
        : null;
      finish();
      if (!current.dragged) return current.undecided ? hand.tap(current.spot) : undefined;
      const target = (event.currentTarget as Element).contains(under) ? spotOf(under) : null;
      // A drag that ends where it began was a tap with a sliding finger, so the cards stay held.
      if (target === null) hand.release();
      else if (target !== current.spot) hand.put(target);
    },

    onPointerCancel: finish,

    onClick(event: MouseEvent) {
      const spot = spotOf(event.target);
      const byPointer = event.detail || event.timeStamp - lastPointerAt.current < SAME_GESTURE_MS;
      if (spot !== null && !byPointer) hand.tap(spot);
    },

    // No gestures: each costs a search of the page, and a click might land on what came next.
    onTouchStart: (event: Event) => pans || !event.cancelable || event.preventDefault(),

    onContextMenu: (event: Event) => event.preventDefault(),
  };
}
