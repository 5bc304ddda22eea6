import type { Race } from "../net/protocol";
import { Button } from "../ui/Button";
import { formatTime } from "../ui/format";
import { useOffline } from "../ui/notices";
import type { Play } from "./play";
import { ownSeat } from "./standing";

/** What a player needs to hear when the board has no move for them. */
export function BoardNotice({ race, play }: { race: Race; play: Play }) {
  const outcome = play.outcome.value;
  const offline = useOffline();
  if (outcome === "won") {
    const time = ownSeat(race)?.time_ms;
    return (
      <div class="panel stack tight" role="status">
        <b>Solved!</b>
        {time
          ? formatTime(time)
          : offline
            ? "You are offline. Your finish counts only once it reaches the server, so keep this page open."
            : "Your finish counts once it reaches the server…"}
      </div>
    );
  }
  if (outcome === "playing" || !race.options.undo) return null;
  return (
    <div class="panel row" role="alert">
      <b class="grow">No move left</b>
      <Button small kind="primary" onClick={() => play.undo()}>
        Undo
      </Button>
      <Button small onClick={() => play.restart()}>
        Restart
      </Button>
    </div>
  );
}
