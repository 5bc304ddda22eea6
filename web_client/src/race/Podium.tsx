import type { ComponentChildren } from "preact";
import { ordinal } from "../ui/format";
import "./podium.css";

export interface PodiumEntry {
  id: string | number;
  place: number;
  name: string;
  /** Such as a time or the points. */
  detail: string;
  avatar?: ComponentChildren;
}

/** The first three of `entries`, which come best first. It belongs on felt. */
export function Podium({ entries }: { entries: PodiumEntry[] }) {
  return (
    <ol class="podium" aria-label="Podium">
      {entries.slice(0, 3).map(({ id, place, name, detail, avatar }) => (
        <li key={id} data-place={place}>
          {avatar}
          <bdi class="truncate">{name}</bdi>
          <span class="podium-detail numeric">{detail}</span>
          <span class="podium-step">
            <span aria-hidden="true">{place}</span>
            <span class="sr-only">{ordinal(place)} place</span>
          </span>
        </li>
      ))}
    </ol>
  );
}
