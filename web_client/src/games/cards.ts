const RANKS = "A23456789TJQK";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_NAMES: Record<string, string> = { C: "club", D: "diamond", H: "heart", S: "spade" };

export const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

export const rankOf = (card: string) => card.charAt(0);
export const suitOf = (card: string) => card.charAt(1);
export const rankName = (card: string) => RANK_NAMES[RANKS.indexOf(rankOf(card))] as string;
export const suitName = (card: string) => SUIT_NAMES[suitOf(card)] as string;
export const cardName = (card: string) => `${rankName(card)} of ${suitName(card)}s`;
export const rankPlural = (card: string) => rankName(card) + (rankOf(card) === "6" ? "es" : "s");
