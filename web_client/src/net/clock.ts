import { useEffect, useState } from "preact/hooks";

interface Sample {
  offset: number;
  /** Half the round trip: the offset is wrong by no more than this. */
  doubt: number;
}

const SAMPLES_KEPT = 12;
const ROUNDING_MS = 5;

let samples: Sample[] = [];
let offset = Date.now() - performance.now();

/** The server's time in milliseconds, whatever this device's clock says. */
export function serverNow(): number {
  return performance.now() + offset;
}

/** Learn from a reply stamped `now`, whose request left at `sentAt` by `performance.now()`. */
export function observeClock(now: number, sentAt: number): void {
  const doubt = (performance.now() - sentAt) / 2;
  const fresh = { offset: now - (sentAt + doubt), doubt };
  // The monotonic clock stops while a phone sleeps, which makes earlier samples impossible.
  const possible = (old: Sample) =>
    Math.abs(old.offset - fresh.offset) <= old.doubt + doubt + ROUNDING_MS;
  samples = [...samples.filter(possible), fresh].slice(-SAMPLES_KEPT);
  offset = samples.reduce((best, sample) => (sample.doubt < best.doubt ? sample : best)).offset;
}

/** The server's time, rendered again at each `stepMs` counted from `origin`. */
export function useServerNow(stepMs = 1000, origin = 0): number {
  const [beats, setBeat] = useState(0);
  useEffect(() => {
    const beat = () => setBeat((count) => count + 1);
    const intoStep = (((serverNow() - origin) % stepMs) + stepMs) % stepMs;
    const timer = setTimeout(beat, stepMs - intoStep + 1);
    document.addEventListener("visibilitychange", beat);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", beat);
    };
  }, [beats, stepMs, origin, offset]);
  return serverNow();
}
