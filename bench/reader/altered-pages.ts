// Copies of a saved page with one kind of evidence taken away or spoiled. The text is Latin-1, which keeps every byte.

const SCRIPT = /(<script\b[^>]*>.*?<\/script>)/gis;

export const withoutMarkup = (html: string) =>
  html
    .replace(/<script[^>]*ld\+json.*?<\/script>/gis, '')
    .replace(/<meta[^>]*["'](?:og|product):(?!title|image)[^>]*>/gi, '')
    .replace(/\s(?:itemprop|itemtype|typeof)=(?:"[^"]*"|'[^']*')|\sitemscope/gi, '');

export const withoutScripts = (html: string) => html.replace(SCRIPT, '');

/** An amount as any shop might draw it: grouped or not, and with tags between its parts. */
function drawn(amount: string): string {
  const [whole = '', cents = '00'] = amount.split('.');
  const gap = String.raw`(?:[\s.,'\xc2\xa0\xe2\x80\xaf]|&nbsp;|<[^<>]*>){0,8}`;
  const fraction = cents === '00' ? `(?:${gap}000?)?` : `${gap}${cents.replace(/0$/, '0?')}`;

  return String.raw`(?<![\d.,])${whole.replace(/\B(?=(?:\d{3})+$)/g, gap)}${fraction}(?![.,]?\d)(?=[^<>]*<)`;
}

/** The page as a shop sends it that leaves these amounts for a script to draw. */
export function withoutShown(html: string, amounts: string[]): string {
  const pattern = new RegExp(amounts.map(drawn).join('|'), 'g');
  const tagsIn = (found: string) => found.match(/<[^<>]*>/g)?.join('') ?? '';

  return html
    .split(SCRIPT)
    .map((part, i) => (i % 2 === 0 ? part.replace(pattern, tagsIn) : part))
    .join('');
}

/** The page with another price in its JSON-LD and its `content` attributes, as when a cache has kept them. */
export function withStaleMarkup(html: string, price: string, stale: string): string {
  const written = price.includes('.')
    ? `${price.replace(/0$/, '').replace('.', '[.,]')}0*`
    : `${price}(?:[.,]0+)?`;
  const pattern = new RegExp(`(?<=rice"\\s?:\\s?"?|content=")${written}(?![.,]?\\d)`, 'g');

  return html
    .split(SCRIPT)
    .map((part, i) => (i % 2 === 0 || /^<[^>]*ld\+json/.test(part) ? part.replace(pattern, stale) : part))
    .join('');
}
