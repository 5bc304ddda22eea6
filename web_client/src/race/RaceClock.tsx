import { useServerNow } from "../net/clock";
import type { Race } from "../net/protocol";
import { classes } from "../ui/classes";
import { formatTime } from "../ui/format";

const WARNING_MS = 30_000;

/** The time since the start, by the server's clock; near the limit, also the time left. */
export function RaceClock({ race }: { race: Race }) {
  const start = race.starts_at ?? 0;
  const end = race.ended_at ?? race.ends_at ?? start;
  const now = Math.min(useServerNow(1000, start), end);
  const left = end - now;
  const nearLimit = race.phase === "running" && left < Math.min(WARNING_MS, (end - start) / 2);
  return (
    <span class={classes("race-clock numeric", nearLimit && "near-limit")}>
      <span role="timer" aria-label="Race clock">
        {formatTime(now - start, 0)}
      </span>
      {nearLimit && <span class="badge bad">{Math.ceil(left / 1000)} s left</span>}
    </span>
  );
}
