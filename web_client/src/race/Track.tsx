import { useLayoutEffect } from "preact/hooks";
import type { RaceProps } from "../app/feature";
import { Slot } from "../app/features";
import { mediaSignal } from "../app/settings";
import { gameNamed } from "../games/catalog";
import type { Race, Seat } from "../net/protocol";
import { MuteButton, SettingsButton } from "../pages/Settings";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/ConfirmButton";
import { ordinal } from "../ui/format";
import { Logo } from "../ui/Logo";
import { useOffline } from "../ui/notices";
import { BoardNotice } from "./BoardNotice";
import { Countdown } from "./Countdown";
import { EndButton } from "./EndButton";
import { Lanes } from "./Lanes";
import type { Play } from "./play";
import { RaceClock } from "./RaceClock";
import { ownSeat, placeOf } from "./standing";
import "./track.css";

const upright = mediaSignal("(max-aspect-ratio: 1/1)");
const roomy = mediaSignal("(min-width: 1100px)");
const LANES_ABOVE_BOARD = 4;

/** The player's screen from the countdown to their finish. It fills the window and never scrolls. */
export function Track({ race, feed }: RaceProps) {
  const game = gameNamed(race.game);
  const play = feed.play.value;
  const position = play?.position.value;
  const canGoBack = !!position?.depth && play?.outcome.value !== "won";
  const seats = withOwnProgress(race, play);
  const own = ownSeat({ ...race, seats });
  const offline = useOffline();
  useUndoKeys(race.options.undo ? play : null);

  return (
    <main class="track">
      <h1 class="sr-only">{game.title} race</h1>
      <div class="track-status">
        <a class="track-home" href="/" aria-label="Solitaire Race, home">
          <Logo />
        </a>
        <RaceClock race={race} />
        <dl class="track-figures numeric">
          <div>
            <dt>Moves</dt>
            <dd>{position?.depth ?? 0}</dd>
          </div>
          {own && seats.length > 1 && (
            <div>
              <dt>Place</dt>
              <dd>
                {play ? ordinal(placeOf(own, seats)) : "–"}
                <small>/{seats.length}</small>
              </dd>
            </div>
          )}
        </dl>
        <div class="track-tools">
          <MuteButton />
          <SettingsButton />
        </div>
      </div>
      <Lanes seats={seats} mine={race.seat} limit={upright.value ? LANES_ABOVE_BOARD : undefined} />
      <div class="track-table felt">
        {play && position ? (
          <game.Board
            key="dealt"
            board={position.board}
            label="Your board"
            mark={play.mark.value}
            onMove={(move) => play.move(move)}
            autoFocus
          />
        ) : (
          <game.Board key="blank" board={game.blank} label="The deal" faceDown />
        )}
        {offline && (
          <p class="track-offline badge warn" role="status">
            Reconnecting… Play on: your moves are kept.
          </p>
        )}
        {!play && <Countdown race={race} />}
        <div class="track-notices">
          {play && <BoardNotice race={race} play={play} />}
          {play && <Slot name="PlayNotice" race={race} feed={feed} />}
        </div>
      </div>
      <div class="track-controls">
        {race.options.undo && (
          <>
            <Button
              class="track-undo"
              icon="undo"
              disabled={!canGoBack}
              onClick={() => play?.undo()}
            >
              <span>Undo</span>
            </Button>
            <ConfirmButton
              icon="restart"
              label="Restart"
              question="Go back to the deal? The clock runs on."
              confirm="Restart"
              disabled={!canGoBack}
              onClick={() => play?.restart()}
            >
              {roomy.value ? "Restart" : undefined}
            </ConfirmButton>
          </>
        )}
        {play && <Slot name="PlayControls" race={race} feed={feed} />}
        <EndButton race={race} feed={feed} compact />
        <ConfirmButton
          icon="flag"
          label="Resign"
          question="Give up this race?"
          confirm="Resign"
          disabled={!play}
          onClick={() => feed.ask("resign")}
        >
          {roomy.value || !race.options.undo ? "Resign" : undefined}
        </ConfirmButton>
      </div>
    </main>
  );
}

/** The player's own lane moves with their hand, not a round trip later. */
function withOwnProgress(race: Race, play: Play | null): Seat[] {
  if (!play || !race.layout) return race.seats;
  const progress = play.game.progress(race.layout, play.position.value.board);
  return race.seats.map((seat) => (seat.seat === race.seat ? { ...seat, progress } : seat));
}

function useUndoKeys(play: Play | null): void {
  useLayoutEffect(() => {
    const undo = (event: KeyboardEvent) => {
      const chord = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
      const typing = (event.target as Element).closest?.("input, textarea, dialog");
      if (!play || typing || !(chord || event.key === "Backspace")) return;
      event.preventDefault();
      play.undo();
    };
    addEventListener("keydown", undo);
    return () => removeEventListener("keydown", undo);
  }, [play]);
}
