import type { ComponentType } from "preact";
import type { Board, Move } from "../net/protocol";

export type Outcome = "playing" | "won" | "lost";

/** The page's copy of a game's rules. Cases made by the server's engine hold the two together. */
export interface Rules<Shape extends Board = Board> {
  /** Why a move is illegal, in words for the player; null if it is legal. */
  refusal(board: Shape, move: Move): string | null;
  /** The board after a legal move. */
  play(board: Shape, move: Move): Shape;
  outcome(board: Shape): Outcome;
  progress(layout: Shape, board: Shape): number;
  /** A legal move in words. */
  describe(board: Shape, move: Move): string;
}

export interface BoardProps<Shape extends Board = Board> {
  board: Shape;
  /** The accessible name, such as "Ada's board". */
  label: string;
  /** Makes the board playable. It is called only with legal moves. */
  onMove?(move: Move): void;
  /** A reason to refuse a legal move, for a guided deal. */
  veto?(move: Move): string | null;
  /** A move to point out on this board. */
  mark?: Move | null;
  markTone?: "hint" | "bad";
  faceDown?: boolean;
  /** Take the keyboard on becoming playable. */
  autoFocus?: boolean;
}

export interface Game<Shape extends Board = Board> extends Rules<Shape> {
  name: string;
  title: string;
  tagline: string;
  /** One line for the countdown. */
  goal: string;
  /** What players call one move. */
  moveNoun: string;
  hasDeadEnds: boolean;
  /** A dealt board to show face down. */
  blank: Shape;
  /** A few cards that stand for the game, and whether they are coloured by rank. */
  emblem: { cards: string[]; byRank?: boolean };
  /** Fills its parent's box, whatever the shape, and animates from one board to the next. */
  Board: ComponentType<BoardProps<Shape>>;
  HowTo: ComponentType;
  /** The player's own choices of how this game looks. */
  Settings?: ComponentType;
}
