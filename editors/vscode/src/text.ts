/** Keeps other people's text from acting as markup. */

const ZERO_WIDTH_SPACE = "\u200b";

/** Notifications turn `[a](command:b)` into a link, and lists turn `$(a)` into an icon. */
export function inert(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, `${ZERO_WIDTH_SPACE}(`);
}
