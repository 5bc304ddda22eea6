/** Actions that the server lacked when the page went away, kept for the page that comes next. */

import { recall, remember } from "../app/storage";
import type { Rules } from "../games/game";
import { type Action, after, afterLine } from "../games/position";
import { me } from "../net/identity";
import type { Board, OwnPlay } from "../net/protocol";

/** The seat as the server last described it, and what the player has done since. */
export interface Unsent extends Pick<OwnPlay, "n" | "line"> {
  actions: Action[];
}

const KEY = "unsent";

const seatIn = (code: string) => `${code} ${me.peek()?.player}`;

export function keepUnsent(code: string, unsent: Unsent): void {
  remember(KEY, { ...unsent, seat: seatIn(code) });
}

/** What follows from the seat as it is now. Nothing does, if it was played on from elsewhere. */
export function takeUnsent(code: string, rules: Rules, layout: Board, you: OwnPlay): Action[] {
  const kept = recall<Unsent & { seat: string }>(KEY);
  if (kept?.seat !== seatIn(code) || you.n < kept.n) return [];
  remember(KEY, null);
  const reached = kept.actions
    .splice(0, you.n - kept.n)
    .reduce((at, action) => after(rules, at, action) ?? at, afterLine(rules, layout, kept.line));
  const same = JSON.stringify(reached) === JSON.stringify(afterLine(rules, layout, you.line));
  return same ? kept.actions : [];
}
