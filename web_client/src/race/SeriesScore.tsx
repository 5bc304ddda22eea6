import type { Race } from "../net/protocol";
import { plural } from "../ui/format";
import { Panel } from "../ui/Panel";
import "./series.css";

const SHOWN = 8;

export function SeriesScore({ race }: { race: Race }) {
  const { series } = race;
  if (!series?.races || race.origin || series.scores.length < 2) return null;
  const scores = [...series.scores].sort((one, other) => other.wins - one.wins).slice(0, SHOWN);
  return (
    <Panel title="Series" actions={<span class="muted">after {plural(series.races, "race")}</span>}>
      <ol class="series">
        {scores.map(({ player, name, wins }) => (
          <li key={player}>
            <bdi class="truncate">{name}</bdi>
            <b class="numeric">
              {wins}
              <span class="sr-only"> won</span>
            </b>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
