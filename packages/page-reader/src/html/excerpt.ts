import { isUtf8 } from 'node:buffer';
import { decodeText } from '@mannerly/net/text';
import { once } from '../once.ts';
import { type Script, takeApart } from './parts.ts';
import { type Cut, type Reach, regionOf } from './region.ts';
import { pricesInScripts } from './script-prices.ts';
import { type StyleRule, findStrikingRules } from './style-rules.ts';

/** The parts of a page that a reading depends on, as byte strings. */
export interface Excerpt extends Cut {
  jsonLd: string[];
  /** Scripts with a Shopify or ikas product's variants. */
  variantScripts: string[];
  /** Scripts that may hold a price. Most readings do without them. */
  stateScripts: () => string[];
  /** Every amount that those scripts call a price. */
  scriptPrices: () => Set<number>;
  /** The page's own style rules that strike text out. A shop changes its markup with them, so no fingerprint has them. */
  strikingRules: () => StyleRule[];
}

/** A piece of the state that the Next.js app router streams. */
export const isFlight = (script: string) => script.startsWith('self.__next_f.push(');

export interface Excerpts {
  /** The shortest reach that is likely to be enough. */
  nearest: () => Reach;
  at: (reach: Reach) => Excerpt;
}

/** Takes a page apart once, for excerpts of any reach. */
export function excerptsOf(bytes: Buffer, contentType: string | null | undefined): Excerpts {
  const utf8 = isUtf8(bytes) ? bytes : Buffer.from(decodeText(bytes, contentType));
  const parts = takeApart(utf8);
  const { jsonLd, scripts } = parts;
  const { nearest, cut } = regionOf(parts);

  const codeOf = ({ start, end }: Script) => utf8.toString('latin1', start, end);

  const stateScripts = once(() =>
    scripts.map(codeOf).filter((script) => isFlight(script) || /price/i.test(script)),
  );
  const scriptPrices = once(() => pricesInScripts(stateScripts()));
  const strikingRules = () => findStrikingRules(parts.styles);

  // Shopify adds scripts of its own to every page.
  const isShopify = scripts.some(({ tag }) => tag.includes('shopify'));
  const has = ({ start, end }: Script, mark: string) => utf8.subarray(start, end).includes(mark);
  const hasVariants = (script: Script) =>
    isShopify
      ? has(script, '"public_title"')
      : script.tag.includes('__NEXT_DATA__') && has(script, '"sellIfOutOfStock"');
  const variantScripts = scripts.filter(hasVariants).map(codeOf);

  return {
    nearest,
    at: (reach) => ({ ...cut(reach), jsonLd, variantScripts, stateScripts, scriptPrices, strikingRules }),
  };
}
