import { isUtf8 } from 'node:buffer';
import { decodeText } from '@mannerly/net/text';
import { after } from './bytes.ts';
import { regionOf } from './region.ts';

/** The parts of a page that a reading depends on, as byte strings. */
export interface Excerpt {
  /** The tags that describe the whole page, then the markup around its headings. */
  html: string;
  jsonLd: string[];
  /** Scripts with a Shopify product's variants. */
  variantScripts: string[];
  /** Scripts that may hold a price. Most readings do without them. */
  stateScripts(): string[];
}

/** A piece of the state that the Next.js app router streams. */
export const isFlight = (script: string) => script.startsWith('self.__next_f.push(');

const CLOSERS = { script: /<\/script/gi, style: /<\/style/gi, svg: /<\/svg/gi };

function endOf(source: string, tag: keyof typeof CLOSERS, from: number): number {
  CLOSERS[tag].lastIndex = from;

  return CLOSERS[tag].exec(source)?.index ?? source.length;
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

/** With `whole`, the region is the whole body, wherever the headings are. */
export function excerptOf(bytes: Buffer, contentType: string | null | undefined, whole: boolean): Excerpt {
  const utf8 = isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes, contentType));
  const { markup, jsonLd, scripts } = separate(utf8.toString('latin1'));

  return {
    html: regionOf(markup, { whole, hasPrice: jsonLd.some((block) => block.includes('"price')) }),
    jsonLd,
    variantScripts: scripts.filter((script) => /"public_title"/.test(script)),
    stateScripts: () => scripts.filter((script) => isFlight(script) || /price/i.test(script)),
  };
}
