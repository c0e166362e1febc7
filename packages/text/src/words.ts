/** Letters that Unicode does not take apart into a base and an accent. */
const PLAIN: Record<string, string> = { ı: 'i', ł: 'l', ß: 'ss', ø: 'o', đ: 'd', æ: 'ae', œ: 'oe', '×': 'x' };

/** Lower case without accents, so `KULAKLIK` and `kulaklık` are one word. */
export function fold(text: string): string {
  return text
    .replace(/[™®©]/g, ' ')
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[ıłßøđæœ×]/g, (letter) => PLAIN[letter]!);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
