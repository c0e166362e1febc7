/** The runs of letters and digits in folded text. */
export function wordsIn(folded: string): string[] {
  return folded.match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;

  return length;
}

/** Turkish and Polish inflect at the end of a word: `cytryna`, `cytrynowy`; `kulaklık`, `kulaklığı`. */
export function sameStem(a: string, b: string): boolean {
  if (a === b) return true;

  const shared = sharedStart(a, b);
  const shorter = Math.min(a.length, b.length);

  return shared >= 4 && shared >= shorter - 2 && shared >= shorter * 0.7 && !/\d/.test(a + b);
}
