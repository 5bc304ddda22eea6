import { useLayoutEffect, useState } from "preact/hooks";
import { onConnected, request, usePush } from "../../net/connection";
import { type Race, Refusal, type Seat } from "../../net/protocol";

const RETRY_MS = 2000;

export interface Show {
  race?: string;
  tournament?: string;
  secret?: string;
}

/** Whichever race the server has on show: the latest rematch, or a tournament's featured match. */
export function useShow(show: Show) {
  const [race, setRace] = useState<Race | null>(null);
  const [error, setError] = useState<Refusal | null>(null);
  usePush<Race>("race", setRace);
  usePush<{ race: string; seats: Seat[] }>("seats", (push) =>
    setRace((old) => {
      if (old?.race !== push.race) return old;
      const latest = (seat: Seat) => push.seats.find((each) => each.seat === seat.seat) ?? seat;
      return { ...old, seats: old.seats.map(latest) };
    }),
  );
  usePush<Refusal>("overlay_ended", ({ code, message }) => setError(new Refusal(code, message)));
  useLayoutEffect(() => {
    let timer: number | undefined;
    let wanted = true;
    const subscribe = () => {
      clearTimeout(timer);
      request("watch_overlay", { ...show }).then(
        () => setError(null),
        (refusal: Refusal) => {
          if (!refusal.retryable) setError(refusal);
          else if (wanted) timer = setTimeout(subscribe, RETRY_MS);
        },
      );
    };
    const stop = onConnected(subscribe);
    return () => {
      wanted = false;
      stop();
      clearTimeout(timer);
      request("leave_overlay").catch(() => {});
    };
  }, [show.secret]);
  return { race, error };
}
