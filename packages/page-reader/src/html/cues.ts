import { SOLD_OUT_WORDS, foldWords } from '../offer/availability.ts';
import { NAMED, SAID } from '../visible/vocabulary.ts';
import { after, decoded } from './bytes.ts';

// Signs in unparsed markup of where the parts of a product page are. They only guide how far to parse, so they may err.

const PRESSABLE = /<(?:button|input [^>]{0,200}"submit"|a [^>]{0,200}(?:btn|[bB]utton|[cC]art|[bB]asket))/g;
const MOST_BUTTONS = 80;
const LONGEST_BUTTON = 1500;

/** The commonest labels of what a page may give far below its buy box, by the JSON-LD property that gives it too. */
const LATE_DETAILS = [
  [
    '"sku"',
    />\s*(?:SKU|(?:Art|Item|Product|Style|Stok|\xc3\x9cr\xc3\xbcn) ?(?:ikel)?[.-]* ?(?:[nN][uor]|[cCkK]od|ID|#)|Kod |Ref[.e:])|(?:prop|name)="sku/,
  ],
  ['"brand"', />\s*(?:Brand|Mar[kc][ae]|Marque|Hersteller|Producent)(?:\s|&nbsp;)*[:<]/],
] as const;

const TRAIL = 'BreadcrumbList';
const TRAIL_REACH = 80_000;

const BARCODE = /(?:EAN|GTIN|UPC|ISBN)(?:-?1[0234])?(?:[\s:]|<[^<>]{0,200}>){1,300}(\d[\d-]{7,16})/g;

/** Where the first thing like a buy button is in a stretch of markup, or -1. */
export function findButton(markup: string, from: number, to: number): number {
  const stretch = markup.slice(from, to);
  let tries = MOST_BUTTONS;

  for (const { 0: opening, index } of stretch.matchAll(PRESSABLE)) {
    if (tries-- === 0) break;

    const near = stretch.slice(index, index + LONGEST_BUTTON);
    const tag = near.slice(0, after(near, '>', 0));
    const label = opening.startsWith('<input') ? tag : />\s*([^<\s][^<]{1,60})/.exec(near)?.[1];
    const words = foldWords(decoded(label ?? '').trim());

    if (SAID.buy.test(words) || SOLD_OUT_WORDS.test(words) || NAMED.buyButton.test(tag)) return from + index;
  }

  return -1;
}

/** Where the first label is, in a stretch of markup, of each detail that JSON-LD lacks. */
export function findDetails(markup: string, from: number, to: number, jsonLd: string[]): number[] {
  return LATE_DETAILS.filter(([property]) => !jsonLd.some((block) => block.includes(property)))
    .map(([, label]) => markup.slice(from, to).search(label))
    .filter((at) => at >= 0)
    .map((at) => from + at);
}

/** Where breadcrumbs in microdata are around the title, if JSON-LD has none. Otherwise -1. */
export function findTrail(markup: string, title: number, jsonLd: string[]): number {
  if (jsonLd.some((block) => block.includes(TRAIL))) return -1;

  const from = Math.max(0, title - TRAIL_REACH);
  const at = markup.slice(from, title + TRAIL_REACH).indexOf(TRAIL);

  return at < 0 ? -1 : from + at;
}

/** A table of specifications may come long after the buy box. Several barcodes there would be other products'. */
export function lateBarcode(markup: string): string {
  const codes = new Set(Array.from(markup.matchAll(BARCODE), (found) => found[1]));

  return codes.size === 1 ? `<meta property="product:gtin" content="${[...codes].join()}">` : '';
}

/** Whether these words are in a text, and not only inside tags. */
export function isInText(html: string, words: string): boolean {
  for (let at = html.indexOf(words); at >= 0;) {
    const [opening, closing] = [html.indexOf('<', at), html.indexOf('>', at)];
    if (closing < 0 || (opening >= 0 && opening < closing)) return true;

    at = html.indexOf(words, closing);
  }

  return false;
}
