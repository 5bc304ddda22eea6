import { computed, signal } from "@preact/signals";
import { playSound } from "../app/sound";
import type { Game } from "../games/game";
import { type Action, after, afterLine, dealt, type Position } from "../games/position";
import { link, request } from "../net/connection";
import type { Board, Move, OwnPlay, Refusal } from "../net/protocol";
import { afterPaint } from "../ui/afterPaint";
import { announce, explain, toast } from "../ui/notices";
import { keepUnsent, takeUnsent } from "./unsent";

const IN_FLIGHT = 24;
const RETRY_MS = 500;

/**
 * The player's own game. Each action shows at once and goes to the server behind the player's
 * back; whenever the server describes the seat, the actions that it lacks are laid on top again.
 */
export class Play {
  readonly position;
  readonly outcome = computed(() => this.game.outcome(this.position.value.board));
  /** How many actions the server has yet to acknowledge. */
  readonly unsaved = signal(0);
  /** A move to point out on the board, until the next action. */
  readonly mark = signal<Move | null>(null);

  /** The actions after number `base`, the last that the server described. */
  private actions: Action[] = [];
  private base = 0;
  /** The moves that stood then; null until the server has spoken. */
  private line: OwnPlay["line"] | null = null;
  private acknowledged = 0;
  private sent = 0;
  private paused = true;
  /** Replies to what was sent in an earlier round no longer matter. */
  private round = 0;

  constructor(
    private readonly code: string,
    readonly game: Game,
    private readonly layout: Board,
    private readonly askAgain: () => void,
  ) {
    this.position = signal<Position>(dealt(layout));
  }

  /** The number of the newest action. */
  get n(): number {
    return this.base + this.actions.length;
  }

  move(move: Move): void {
    const { board } = this.position.peek();
    if (this.act({ kind: "move", move })) announce(`Played ${this.game.describe(board, move)}`);
  }

  undo(count = 1): void {
    let undone = 0;
    while (undone < count && this.act({ kind: "undo" })) undone++;
    if (undone) announce("Undone");
  }

  restart(): void {
    if (this.act({ kind: "restart" })) announce("Back at the deal");
  }

  /** Take the server's word for the seat. */
  correct(you: OwnPlay): void {
    const known = you.n - this.base;
    let lacking = known < 0 ? [] : this.actions.slice(known);
    if (!this.line) lacking = takeUnsent(this.code, this.game, this.layout, you);
    this.line = you.line;
    let position = afterLine(this.game, this.layout, you.line);
    this.actions = [];
    for (const action of lacking) {
      const next = after(this.game, position, action);
      if (!next) break;
      position = next;
      this.actions.push(action);
    }
    this.base = this.acknowledged = you.n;
    this.sent = Math.min(Math.max(this.sent, you.n), this.n);
    this.position.value = position;
    this.send();
  }

  /** For when the page may be about to close. */
  keep(): void {
    const { base: n, line, actions } = this;
    if (line && this.unsaved.peek()) keepUnsent(this.code, { n, line, actions });
  }

  /** Send nothing until `resume`: the seat is not on this socket. */
  pause(): void {
    this.paused = true;
    this.round++;
  }

  resume(): void {
    this.paused = false;
    this.round++;
    this.sent = this.acknowledged;
    this.send();
  }

  private act(action: Action): boolean {
    const next = this.outcome.peek() !== "won" && after(this.game, this.position.peek(), action);
    if (!next) return false;
    this.actions.push(action);
    this.send();
    this.mark.value = null;
    this.position.value = next;
    afterPaint(() => playSound(action.kind === "move" ? "move" : "undo"));
    return true;
  }

  private send(): void {
    this.unsaved.value = this.n - this.acknowledged;
    if (this.paused || link.peek() !== "open") return;
    while (this.sent < Math.min(this.n, this.acknowledged + IN_FLIGHT)) {
      const { kind, ...fields } = this.actions[this.sent - this.base] as Action;
      const [n, round] = [++this.sent, this.round];
      request(kind, { ...fields, race: this.code, n }).then(
        () => round === this.round && this.accepted(n),
        (refusal: Refusal) => round === this.round && this.refused(n, refusal),
      );
    }
  }

  private accepted(n: number): void {
    this.acknowledged = Math.max(this.acknowledged, n);
    this.send();
  }

  private refused(n: number, refusal: Refusal): void {
    this.pause();
    if (refusal.retryable) {
      const { round } = this;
      setTimeout(() => round === this.round && link.peek() === "open" && this.resume(), RETRY_MS);
      return;
    }
    // These two say that the seat or the count is not as we thought, not that the action is wrong.
    const behind = refusal.code === "out_of_order" && Number(refusal.details.n) < n - 1;
    if (refusal.code !== "not_allowed" && !behind) {
      this.actions.length = Math.max(0, n - 1 - this.base);
      if (refusal.code !== "wrong_phase") toast(`Your board was put right. ${explain(refusal)}`);
    }
    setTimeout(this.askAgain, refusal.code === "not_allowed" ? RETRY_MS : 0);
  }
}
