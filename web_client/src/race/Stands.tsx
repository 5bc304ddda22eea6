import type { RaceProps } from "../app/feature";
import { offered, Slot } from "../app/features";
import { gameNamed } from "../games/catalog";
import { Icon } from "../ui/Icon";
import { Countdown } from "./Countdown";
import { EndButton } from "./EndButton";
import { Lanes } from "./Lanes";
import { RaceClock } from "./RaceClock";
import { Avatar } from "./SeatName";
import { ownSeat, seatSummary } from "./standing";
import { Verdict } from "./Verdict";
import "./stands.css";

const BOARDS_SHOWN = 12;

/** A race under way, for watchers and for players who are done. */
export function Stands({ race, feed }: RaceProps) {
  const game = gameNamed(race.game);
  const own = ownSeat(race);
  const done = own && own.status !== "playing" && own.status !== "waiting";
  const [Wall = PlainWall] = offered("Wall");
  return (
    <>
      <div class="stands-head">
        {done ? (
          <Verdict race={race} />
        ) : (
          <div class="stack tight">
            <h1>{game.title}</h1>
            <p class="muted">
              You are watching.
              {!race.origin &&
                !own &&
                !race.options.practice &&
                " This race has started, but you can join the rematch."}
            </p>
          </div>
        )}
        <div class="row">
          {feed.hold.value && <EndButton race={race} feed={feed} />}
          <span class="badge accent live">Live</span>
          <RaceClock race={race} />
        </div>
      </div>
      <div class="split">
        {race.phase === "countdown" ? (
          <div class="stands-waiting felt">
            <game.Board board={game.blank} label="The deal" faceDown />
            <Countdown race={race} />
          </div>
        ) : (
          <Wall race={race} feed={feed} />
        )}
        <div class="stack">
          {done && <Slot name="Result" race={race} feed={feed} />}
          <Slot name="RaceSide" race={race} feed={feed} />
        </div>
      </div>
    </>
  );
}

function PlainWall({ race }: RaceProps) {
  const game = gameNamed(race.game);
  const rivals = race.seats.filter((seat) => seat.seat !== race.seat).slice(0, BOARDS_SHOWN);
  return (
    <div class="stack">
      <div class="panel stands-lanes">
        <Lanes seats={race.seats} mine={race.seat} />
      </div>
      {!race.sees_boards && (
        <p class="notice muted">
          <Icon name="lock" /> The boards are hidden until the race ends.
        </p>
      )}
      <div class="grid">
        {rivals.map(
          (seat) =>
            seat.board && (
              <figure key={seat.seat} class="stands-board felt">
                <figcaption class="row">
                  <Avatar seat={seat} />
                  <bdi class="truncate grow">{seat.name}</bdi>
                  {seatSummary(seat)}
                </figcaption>
                <game.Board board={seat.board} label={`${seat.name}’s board`} />
              </figure>
            ),
        )}
      </div>
    </div>
  );
}
