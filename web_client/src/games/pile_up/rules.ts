import type { Move } from "../../net/protocol";
import { rankName, rankOf, rankPlural } from "../cards";
import type { Rules } from "../game";

export type Pile = readonly string[];
export type Piles = readonly Pile[];

export const PILE_SIZE = 4;

export function topRun(pile: Pile): number {
  const rank = rankOf(pile.at(-1) ?? "");
  return pile.length - 1 - pile.findLastIndex((card) => rankOf(card) !== rank);
}

export const isComplete = (pile: Pile) => topRun(pile) === PILE_SIZE;

export function nameTop(pile: Pile, count: number): string {
  const top = pile.at(-1) as string;
  return count === 1 ? `the ${rankName(top)}` : `${count} ${rankPlural(top)}`;
}

function refusal(board: Piles, [from = -1, to = -1, count = 0]: Move): string | null {
  const [giving, taking] = [board[from], board[to]];
  if (!giving || !taking || from === to) return "Cards must go to another pile.";
  const [moving, under] = [giving.at(-1), taking.at(-1)];
  if (!moving) return "That pile is empty.";
  if (count < 1 || count > topRun(giving)) return "Only cards of one rank move together.";
  if (under && rankOf(under) !== rankOf(moving)) {
    return `Put ${rankPlural(moving)} on ${rankPlural(moving)}, or on an empty pile.`;
  }
  return taking.length + count > PILE_SIZE ? "A pile holds at most four cards." : null;
}

/** Runs, less the ranks among the bottom cards: zero only on a won board. */
function disorder(board: Piles): number {
  const ranks = board.map((pile) => pile.map(rankOf));
  const runs = ranks.flatMap((pile) => pile.filter((rank, index) => rank !== pile[index - 1]));
  return runs.length - new Set(ranks.flatMap((pile) => pile.slice(0, 1))).size;
}

export const rules: Rules<Piles> = {
  refusal,

  play(board, [from = 0, to = 0, count = 0]) {
    const giving = board[from] as Pile;
    return board.map((pile, index) => {
      if (index === from) return giving.slice(0, -count);
      return index === to ? [...pile, ...giving.slice(-count)] : pile;
    });
  },

  outcome(board) {
    if (board.every((pile) => !pile.length || isComplete(pile))) return "won";
    const takesOne = (pile: Pile, to: number) =>
      pile.length < PILE_SIZE && board.some((_, from) => !refusal(board, [from, to, 1]));
    return board.some(takesOne) ? "playing" : "lost";
  },

  progress(layout, board) {
    const atDeal = disorder(layout);
    return atDeal ? Math.max(0, Math.floor((100 * (atDeal - disorder(board))) / atDeal)) : 100;
  },

  describe(board, [from = 0, to = 0, count = 0]) {
    return `${nameTop(board[from] as Pile, count)} from pile ${from + 1} to pile ${to + 1}`;
  },
};
