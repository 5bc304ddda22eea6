import type { RaceProps } from "../app/feature";
import { Slot } from "../app/features";
import { gameNamed } from "../games/catalog";
import { me } from "../net/identity";
import type { Race, Seat } from "../net/protocol";
import { requireName } from "../pages/NameForm";
import { Button } from "../ui/Button";
import { classes } from "../ui/classes";
import { listed, plural } from "../ui/format";
import { Panel, RankingHead, Table } from "../ui/Panel";
import { enterRace, type Seated } from "./entering";
import { Podium } from "./Podium";
import { Avatar, SeatName } from "./SeatName";
import { SeriesScore } from "./SeriesScore";
import { byStanding, seatSummary } from "./standing";
import { Verdict } from "./Verdict";
import "./result.css";

const NAMES_LISTED = 3;

export function Result({ race, feed }: RaceProps) {
  const ranked = byStanding(race.seats);
  const podium = ranked
    .filter((seat) => seat.place && seat.place <= 3 && ranked[0]?.status === "finished")
    .map((seat) => ({
      id: seat.seat,
      place: seat.place as number,
      name: seat.name,
      detail: seatSummary(seat),
      avatar: <Avatar seat={seat} />,
    }));
  return (
    <>
      <div class="result felt">
        <div class="stack">
          <Verdict race={race} />
          <Rematch race={race} feed={feed} />
        </div>
        {podium.length > 0 && race.seats.length > 1 && <Podium entries={podium} />}
      </div>
      {race.interrupted && (
        <p class="notice warn">
          An outage on the server interrupted this race, so it is not rated.
        </p>
      )}
      <div class="split">
        <div class="stack">
          <Standings race={race} ranked={ranked} />
          <Slot name="Result" race={race} feed={feed} />
        </div>
        <div class="stack">
          <SeriesScore race={race} />
          <Slot name="RaceSide" race={race} feed={feed} />
        </div>
      </div>
    </>
  );
}

function whoWantsRematch(race: Race): string {
  const askers = (race.rematch?.players ?? []).filter((player) => player !== me.value?.player);
  const names = race.seats
    .filter((seat) => askers.includes(seat.player))
    .slice(0, NAMES_LISTED)
    .map((seat) => `\u2068${seat.name}\u2069`);
  const unnamed = askers.length - names.length;
  if (unnamed) names.push(plural(unnamed, names.length ? "other" : "watcher"));
  return askers.length ? `${listed(names)} ${askers.length > 1 ? "want" : "wants"} a rematch` : "";
}

function Rematch({ race, feed }: RaceProps) {
  if (!race.can.includes("rematch")) return null;
  const ask = async () => {
    if (race.seat != null || (await requireName())) enterRace(await feed.ask<Seated>("rematch"));
  };
  const alone = race.seats.length === 1 && race.seat != null;
  return (
    <div class="result-rematch">
      <Button kind="primary" large icon="restart" onClick={ask}>
        {race.seat == null ? "Join the rematch" : alone ? "Play again" : "Rematch"}
      </Button>
      <p role="status">{whoWantsRematch(race)}</p>
    </div>
  );
}

function Standings({ race, ranked }: { race: Race; ranked: Seat[] }) {
  const par = gameNamed(race.game).hasDeadEnds ? race.par : null;
  return (
    <Panel title="Results" actions={par && <span class="muted">Par is {par} moves</span>}>
      <Table label="Results">
        <RankingHead figures={["Time", "Moves"]} />
        <tbody>
          {ranked.map((seat) => (
            <tr key={seat.seat} class={classes(seat.seat === race.seat && "mine")}>
              <td>{seat.place ?? "–"}</td>
              <th scope="row" class="result-name">
                <SeatName race={race} seat={seat} />
              </th>
              <td class="numeric">
                {seatSummary(seat)}
                {(seat.status === "lost" || seat.status === "timed_out") && (
                  <span class="hint">at {seat.progress}%</span>
                )}
              </td>
              <td class="numeric">
                {seat.moves}
                {par && seat.status === "finished" && (
                  <span class="muted small">
                    {" "}
                    {seat.moves > par ? `+${seat.moves - par}` : "par"}
                  </span>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {race.deal && (
        <p class="hint">
          Deal <code>{race.deal}</code>
        </p>
      )}
    </Panel>
  );
}
