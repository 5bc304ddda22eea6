/** Such as "1:07.4". Digits are cut, not rounded, as on a stopwatch. */
export function formatTime(ms: number, decimals: 0 | 1 | 2 | 3 = 2): string {
  const whole = Math.max(0, Math.floor(ms));
  const seconds = Math.floor(whole / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return decimals
    ? `${clock}.${String(whole % 1000)
        .padStart(3, "0")
        .slice(0, decimals)}`
    : clock;
}

/** Such as "1 move" or "12 moves". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : nouns}`;
}

/** Such as "45 seconds" or "10 minutes". */
export function formatSpan(seconds: number): string {
  if (seconds && seconds % 3600 === 0) return plural(seconds / 3600, "hour");
  if (seconds && seconds % 60 === 0) return plural(seconds / 60, "minute");
  return plural(seconds, "second");
}

export function ordinal(place: number): string {
  const teen = place % 100 > 10 && place % 100 < 14;
  return `${place}${(!teen && ["", "st", "nd", "rd"][place % 10]) || "th"}`;
}

/** Such as "Ada, Ben and Cy". */
export function listed(words: string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}

/** A moment in the viewer's own zone. */
export function formatDate(ms: number): string {
  return new Date(ms).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
