import type { Feature, RaceProps } from "../../app/feature";
import { lazy } from "../../app/lazy";
import { Button } from "../../ui/Button";

function ReplayLink({ race }: RaceProps) {
  if (race.replay) {
    return (
      // Above the table of results, which may be long.
      <div class="stack" style="order:-1">
        <Button icon="play" href={`/r/${race.race}/replay`}>
          Watch the replay
        </Button>
      </div>
    );
  }
  const withheld = race.phase === "ended" && race.sealed && race.end_reason !== "called_off";
  return withheld ? (
    <p class="hint">The replay opens once nobody else can play this deal.</p>
  ) : null;
}

export const replays: Feature = {
  routes: [{ path: "/r/:code/replay", Page: lazy(() => import("./ReplayPage")) }],
  Result: ReplayLink,
};
