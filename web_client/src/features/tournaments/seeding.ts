import { getJson } from "../../net/http";
import type { Followed } from "./following";
import type { Listed } from "./shapes";

/** Everyone on the roll, in seeding order. */
export async function wholeRoll({ api }: Followed): Promise<Listed[]> {
  const roll: Listed[] = [];
  for (;;) {
    const path = `${api}/entrants?count=200&start=${roll.length}`;
    const { entrants, total } = await getJson<{ entrants: Listed[]; total: number }>(path);
    if (roll.push(...entrants) >= total) return roll;
  }
}

export async function moveToSeed(followed: Followed, entrant: string, seed: number): Promise<void> {
  const others = (await wholeRoll(followed))
    .map((row) => row.entrant)
    .filter((id) => id !== entrant);
  await followed.ask("seed_entrants", { entrants: [...others.slice(0, seed - 1), entrant] });
}
