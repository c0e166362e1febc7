import { likenessTo, withoutShopName } from '../names.ts';
import { after, decoded } from './bytes.ts';
import { findButton, findDetails, findTrail, isInText, lateBarcode } from './cues.ts';
import type { PageParts } from './parts.ts';
import { tidy } from './tree.ts';

/** How many bytes of markup are parsed, not counting scripts, styles, drawings and comments. */
const REACHES = {
  near: { before: 8_000, after: 12_000 },
  usual: { before: 30_000, after: 56_000 },
};

export type Reach = keyof typeof REACHES | 'whole';

export interface Cut {
  /** The tags that describe the whole page, then the markup around its headings. */
  html: string;
  isWhole: boolean;
  /** Whether something like a buy button was left out. */
  omitsButton: () => boolean;
}

const AFTER_ITEM = 10_000;
const AFTER_BUTTON = 6000;
const AFTER_LABEL = 2000;
const LONG_TAG = 5000;
const BUY_BOX_REACH = 150_000;
const MAX_REGION = 1_500_000;

const DESCRIBES_PAGE =
  /^<(?:html|body|base)|["'=](?:(?:og|product)[:&]|twitter\S{1,6}(?:title|data1)|canonical|(?:description|next)["'\s>])/i;

/** An h1 that is the shop's own name. */
const LOGO = /^<[^>]*(?:logo|>\s*<a [^>]*href=["'](?:\/|[^"']*\/\/[^/"']+\/?|\/?index\.\w+)["'])/;

/** A product and a price in microdata or RDFa. */
const MARKS = [/schema\.org\/Product\b/, /prop(?:erty)?=["']?(?:schema:)?(?:[pP]rice|lowPrice)/];

const ITEM_REACH = 80_000;
const WRAPPER = '<whole-page itemscope itemtype="https://schema.org/Product">';

/** A buy box in a column of its own may come long before the title. */
const BUY_BUTTON = /(?:id|name)=["']?[\w.-]{0,12}add[-_]?to[-_]?(?:cart|basket|bag)/gi;

function readLandmarks({ markup, landmarks }: PageParts) {
  const found = { pageTags: '', title: '', body: 0, headings: [] as { at: number; text: string }[] };

  for (const { name, at } of landmarks) {
    const near = markup.slice(at, at + 3000);
    const tag = near.slice(0, near.indexOf('>') + 1);

    if (name === 'h1') {
      const [heading = near] = near.split(/<\/h1/i, 1);
      const text = heading.replace(/<[^<>]*>|\s+/g, ' ').trim();
      if (text && !LOGO.test(heading)) found.headings.push({ at, text });
    } else if (name === 'title') found.title ||= near.slice(tag.length, after(near, '</', 0) - 2);
    else if (DESCRIBES_PAGE.test(tag)) found.pageTags += tag;

    if (name === 'body') found.body ||= at;
  }

  return found;
}

function nextTag(markup: string, from: number): number {
  const at = markup.indexOf('<', from);

  return at < 0 ? markup.length : at;
}

/** A stretch ends at a tag, never inside an amount. A long tag may hold a product's variants, and its buy box follows. */
function evenEnd(markup: string, rough: number): number {
  const end = nextTag(markup, rough);
  const isAfterLongTag = !markup.slice(Math.max(0, end - LONG_TAG), end).includes('<');

  return isAfterLongTag ? nextTag(markup, end + AFTER_ITEM) : end;
}

/** The stretch around the headings, short of the site's header and footer, which are mostly menus. */
function stretchAround(
  markup: string,
  [first, last]: [number, number],
  span: typeof REACHES.usual,
  seekBuyBox: boolean,
): [number, number] {
  const earliest = Math.max(0, first - BUY_BOX_REACH);
  const button = seekBuyBox ? markup.slice(earliest, first).search(BUY_BUTTON) : -1;
  const lead = button < 0 ? first : earliest + button;

  const [from, to] = [Math.max(0, lead - span.before), last + span.after];
  const [before, behind] = [markup.slice(from, first), markup.slice(last, to)];

  // Only a header with the site's menu in it is the site's. A product may have a header too.
  const header = before.indexOf('</header>');
  const opening = Math.max(
    0,
    before.indexOf('<main'),
    header > 0 && before.lastIndexOf('<nav', header) >= 0 ? header : 0,
  );
  const closing = before.includes('<main') ? behind.search(/<\/main>(?:\s*<\/\w+>){0,5}\s*<footer/) : -1;

  return [from + opening, closing < 0 ? to : last + closing];
}

/**
 * Gives the tags that describe the whole page, then the stretch around the heading that repeats the page's title.
 * The stretch also reaches out to the buy button, and to the price, breadcrumbs and details that JSON-LD lacks.
 */
export function regionOf(parts: PageParts): { nearest: () => Reach; cut: (reach: Reach) => Cut } {
  const { markup, jsonLd } = parts;
  const { pageTags, title, body, headings } = readLandmarks(parts);
  const hasBarcode = jsonLd.some((block) => /"gtin\d*"\s*:\s*"?\d{8}/.test(block));
  const hasPrice = jsonLd.some((block) => block.includes('"price'));

  const likeTitle = likenessTo(withoutShopName(tidy(decoded(title))));
  const fits = headings.map((heading) => likeTitle(tidy(decoded(heading.text))));
  const best = Math.max(...fits);

  // A lone heading is the product's even if the title says something else.
  const anchors = headings
    .filter((_, i) => best < 0.4 || (fits[i] ?? 0) > best - 0.1)
    .map((heading) => heading.at);
  const isAnchored = anchors.length > 0 && (best > 0 || headings.length === 1);

  // WooCommerce lists the variants inside its order form's tag, which may run far.
  const hasLongForm = /<body[^>]*woocommerce/.test(pageTags);

  const button = isAnchored ? findButton(markup, anchors[0]!, anchors[0]! + BUY_BOX_REACH) : -1;
  const details = isAnchored ? findDetails(markup, anchors[0]!, anchors[0]! + BUY_BOX_REACH, jsonLd) : [];
  const trail = isAnchored ? findTrail(markup, anchors[0]!, jsonLd) : -1;
  const [item = -1, price = -1] = isAnchored && !hasPrice ? MARKS.map((mark) => markup.search(mark)) : [];

  // An item that opens long before the title wraps the whole page, menus and all, and `WRAPPER` stands in for it.
  const items = [item > anchors[0]! - ITEM_REACH ? item : -1, price, trail].filter((at) => at > body);

  function cut(reach: Reach): Cut {
    const top = anchors.length > 0 && anchors[0]! < body ? 0 : body;
    let [start, end] = [top, markup.length];

    if (reach !== 'whole' && isAnchored) {
      // A fitting heading that comes back much later opens the reviews or a summary.
      const first = Math.min(...anchors);
      const last = Math.max(...anchors.filter((at) => best < 0.4 || at < first + REACHES.usual.after));
      const [from, to] = stretchAround(markup, [first, last], REACHES[reach], !hasPrice);

      start = Math.max(start, Math.min(from, ...items.map((at) => at - 2000)));
      end = evenEnd(
        markup,
        Math.max(
          to,
          button + AFTER_BUTTON,
          ...details.map((at) => at + AFTER_LABEL),
          ...items.map((at) => at + AFTER_ITEM),
        ),
      );
    }

    const barcode = hasBarcode ? '' : lateBarcode(markup.slice(end, end + MAX_REGION));
    const wrapper = item > top && item < start ? WRAPPER : '';
    const rough = markup.slice(start, Math.min(end, start + MAX_REGION));
    const stretch = rough.slice(Math.max(0, rough.indexOf('<')));

    return {
      // Unlike `+`, joining makes a flat string, which the parser reads faster.
      html: [`<title>${title}</title>`, pageTags, barcode, wrapper, stretch].join(''),
      isWhole: start === top && end === markup.length,
      omitsButton: () =>
        findButton(markup, top, start) >= 0 || findButton(markup, end, top + MAX_REGION) >= 0,
    };
  }

  // Reading twice is dear, so a near reading is tried only where it is likely to settle the page.
  function nearest(): Reach {
    if (button < 0 || hasLongForm) return 'usual';

    const digits = /"(?:price|lowPrice)"\s*:\s*"?\d*?(\d{1,3})(?!\d)/.exec(jsonLd.join())?.[1];
    const [first = 0] = anchors;
    const shown = markup.slice(
      Math.max(0, first - REACHES.near.before),
      Math.max(first + REACHES.near.after, button),
    );

    return !digits || isInText(shown, digits) ? 'near' : 'usual';
  }

  return { nearest, cut };
}
