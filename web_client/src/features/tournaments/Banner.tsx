import { useEffect, useState } from "preact/hooks";
import type { RaceProps } from "../../app/feature";
import { navigate } from "../../app/router";
import { serverNow } from "../../net/clock";
import { Button } from "../../ui/Button";
import { useTournament } from "./following";
import { Until } from "./Stage";
import { roundTitle } from "./words";

/** How long a player looks at their result before the standings come back. */
const LINGER_MS = 7000;

/** Above a tournament's race: what it is part of, what it waits for, and the way back. */
export function Banner({ race, feed }: RaceProps) {
  const home = `/t/${race.origin?.ref}`;
  const { followed } = useTournament(race.origin?.ref);
  const [staying, setStaying] = useState(false);
  const backAt = (race.ended_at ?? 0) + LINGER_MS;
  const returning = !staying && feed.hold.value !== null && serverNow() < backAt;
  useEffect(() => {
    if (!returning) return;
    const timer = setTimeout(() => navigate(home), backAt - serverNow());
    return () => clearTimeout(timer);
  }, [staying, race.ended_at]);

  const tournament = followed?.tournament;
  const own = followed?.you.next?.race === race.race ? followed.you.next : null;
  const pairing = tournament?.live.find((each) => each.race === race.race);
  const round = own?.round ?? pairing?.round;
  const held = race.phase === "lobby" && (own ? !own.at : pairing?.state === "held");
  return (
    <div class="notice row spread">
      <p class="tour-text">
        <b>{tournament?.name}</b>
        {tournament && round && ` · ${roundTitle(tournament, round)}`}
        <span class="hint">
          {held && "Held until the commentator is ready."}
          {race.phase === "lobby" && own?.at && <Until words="Check-in closes" at={own.at} />}
          {returning && <Until words="Back to the standings" at={backAt} />}
        </span>
      </p>
      <div class="row tight">
        {held && followed?.can("release_race") && (
          <Button
            small
            kind="primary"
            onClick={() => followed.ask("release_race", { race: race.race })}
          >
            Release
          </Button>
        )}
        {returning && (
          <Button small onClick={() => setStaying(true)}>
            Stay here
          </Button>
        )}
        <Button small icon="trophy" href={home}>
          Standings
        </Button>
      </div>
    </div>
  );
}
