import type { ComponentChildren } from "preact";
import { classes } from "./classes";

interface Props {
  title: string;
  /** Shown at the right of the title. */
  actions?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Panel({ title, actions, children, class: extra }: Props) {
  return (
    <section class={classes("panel stack", extra)} aria-label={title}>
      <div class="row spread">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** A table that scrolls sideways when it must, by keyboard too. */
export function Table({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable
    <section class="table-scroll" aria-label={`${label} table`} tabIndex={0}>
      <table class="table" aria-label={label}>
        {children}
      </table>
    </section>
  );
}

/** The head of a ranked table: a place, a player, and these figures. */
export function RankingHead({ figures }: { figures: ComponentChildren[] }) {
  return (
    <thead>
      <tr>
        <th scope="col">
          <span aria-hidden="true">#</span>
          <span class="sr-only">Place</span>
        </th>
        <th scope="col">Player</th>
        {figures.map((figure, index) => (
          <th key={index} scope="col" class="numeric">
            {figure}
          </th>
        ))}
      </tr>
    </thead>
  );
}
