import type { Race } from "../net/protocol";
import { Button } from "../ui/Button";
import { useOffline } from "../ui/notices";
import type { Play } from "./play";

/** What a player needs to hear when the board has no move for them. */
export function BoardNotice({ race, play }: { race: Race; play: Play }) {
  const outcome = play.outcome.value;
  const offline = useOffline();
  if (outcome === "won") {
    return (
      <div class="panel stack tight" role="status">
        <b>Solved!</b>
        {offline
          ? "You are offline. Your finish counts only once it reaches the server, so keep this page open."
          : "Waiting for your time…"}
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
