import { isUtf8 } from 'node:buffer';
import { decodeText } from '@mannerly/net/text';

/** How much markup around the headings is parsed, not counting scripts, styles, drawings and comments. */
const BEFORE_HEADING = 40_000;
const AFTER_HEADING = 110_000;
export const MAX_REGION = 1_500_000;

/**
 * The parts of a page that a reading depends on. Every string holds UTF-8 bytes, one to a character:
 * they are far cheaper to search and hash than to decode, and `decoded` turns the few that matter into text.
 */
export interface Excerpt {
  /** The tags that describe the whole page, then the markup around its headings. */
  html: string;
  jsonLd: string[];
  /** Scripts with a Shopify product's variants. */
  variantScripts: string[];
  /** Scripts that may hold a price. Most readings do without them. */
  stateScripts(): string[];
}

export const decoded = (bytes: string) => Buffer.from(bytes, 'latin1').toString();

/** A piece of the state that the Next.js app router streams. */
export const isFlight = (script: string) => script.startsWith('self.__next_f.push(');

const CLOSERS = { script: /<\/script/gi, style: /<\/style/gi, svg: /<\/svg/gi };

function endOf(source: string, tag: keyof typeof CLOSERS, from: number): number {
  CLOSERS[tag].lastIndex = from;

  return CLOSERS[tag].exec(source)?.index ?? source.length;
}

function after(source: string, mark: string, from: number): number {
  const found = source.indexOf(mark, from);

  return found < 0 ? source.length : found + mark.length;
}

/** Takes out what is not shown as text, which is most of a page's bytes. */
function separate(source: string) {
  const opening = /<(?:!--|(script|style|svg)(?=[\s>]))/gi;
  const parts = { markup: '', jsonLd: [] as string[], scripts: [] as string[] };
  let kept = 0;
  let drawingsClose = true;

  for (let found; (found = opening.exec(source)); opening.lastIndex = kept) {
    parts.markup += source.slice(kept, found.index);

    const tag = found[1]?.toLowerCase() as keyof typeof CLOSERS | undefined;
    const start = (kept = tag ? after(source, '>', found.index) : after(source, '-->', found.index + 2));
    if (!tag || (tag === 'svg' && (!drawingsClose || source[start - 2] === '/'))) continue;

    const end = endOf(source, tag, start);
    if (tag === 'svg' && end === source.length) {
      drawingsClose = false;
      continue;
    }

    if (tag === 'script' && end > start) {
      const isJsonLd = /ld(?:\+|&#\w+;)json/i.test(source.slice(found.index, start));
      (isJsonLd ? parts.jsonLd : parts.scripts).push(source.slice(start, end));
    }
    kept = after(source, '>', end);
  }

  parts.markup += source.slice(kept);
  return parts;
}

const LANDMARK = /<(?:h1|meta|title|link|html|body|base)[\s>]/gi;
const ITEM =
  /itemprop=["']?(?:price|lowPrice|offers)\b|schema\.org\/Product\b|typeof=["'][\w:]*(?:Product|Offer)/g;
const DESCRIBES_PAGE = /^<(?:title|html|body|base)|["'=](?:og:|product:|twitter:title|canonical)/i;

/** The stretch from a little before the first heading or product item to well after the last. */
function regionOf(markup: string, whole: boolean): string {
  const pageTags: string[] = [];
  const headings: number[] = [];

  for (const { 0: opening, index } of markup.matchAll(LANDMARK)) {
    if (/^<h1/i.test(opening)) headings.push(index);
    else if (pageTags.length < 200) {
      const near = markup.slice(index, index + 2000);
      const isTitle = /^<title/i.test(opening);
      const tag = isTitle ? near.slice(0, after(near, '</', 0) - 2) : near.slice(0, near.indexOf('>') + 1);
      if (DESCRIBES_PAGE.test(tag)) pageTags.push(isTitle ? `${tag}</title>` : tag);
    }
  }

  let start = Math.max(0, markup.search(/<body/i));
  let end = markup.length;

  // A heading that is only a logo says nothing about where the product is.
  const worded = headings.filter(
    (at) => !/^[^>]*logo|^(?:<[^>]*>\s*)*?<\/h1/i.test(markup.slice(at, at + 600)),
  );
  if (!whole && worded.length > 0) {
    const marks = [...worded, ...Array.from(markup.matchAll(ITEM), (item) => item.index)].sort(
      (a, b) => a - b,
    );
    start = Math.max(Math.min(start, marks[0] ?? 0), (marks[0] ?? 0) - BEFORE_HEADING);
    end = (marks.at(-1) ?? 0) + AFTER_HEADING;
  }

  start = Math.max(0, markup.indexOf('<', start));
  return pageTags.join('') + markup.slice(start, Math.min(end, start + MAX_REGION));
}

/** With `whole`, the region is the whole body, wherever the headings are. */
export function excerptOf(bytes: Buffer, contentType: string | null | undefined, whole: boolean): Excerpt {
  const utf8 = isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes, contentType));
  const { markup, jsonLd, scripts } = separate(utf8.toString('latin1'));

  return {
    html: regionOf(markup, whole),
    jsonLd,
    variantScripts: scripts.filter((script) => /"public_title"/.test(script)),
    stateScripts: () => scripts.filter((script) => isFlight(script) || /price/i.test(script)),
  };
}
