import { cardName, suitName, suitOf } from "../cards";
import type { Rules } from "../game";

export type Places = readonly (string | null)[];

const SUITS = 4;
const PAIRS = 24;

const cardsLeft = (board: Places) => board.filter((card) => card !== null);

export const rules: Rules<Places> = {
  refusal(board, [first = -1, second = -1]) {
    const [one, other] = [board[first], board[second]];
    if (!one || !other) return "There is no card there.";
    if (first === second) return "A pair takes two different cards.";
    if (suitOf(one) === suitOf(other)) return null;
    return `A ${suitName(one)} pairs only with another ${suitName(one)}.`;
  },

  play: (board, move) => board.map((card, place) => (move.includes(place) ? null : card)),

  outcome(board) {
    const suits = cardsLeft(board).map(suitOf);
    if (new Set(suits).size < suits.length) return "playing";
    return suits.length === SUITS ? "won" : "lost";
  },

  progress(_layout, board) {
    const pairs = Math.floor((board.length - cardsLeft(board).length) / 2);
    return Math.floor((100 * pairs) / PAIRS);
  },

  describe: (board, move) =>
    move.map((place) => `the ${cardName(board[place] as string)}`).join(" and "),
};
