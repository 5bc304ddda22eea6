/** A class attribute from the names that apply. */
export function classes(...names: unknown[]): string {
  return names.filter((name) => name && typeof name === "string").join(" ");
}
