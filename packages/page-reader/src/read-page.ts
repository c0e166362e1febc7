import { createHash } from 'node:crypto';
import { type Excerpt, type Excerpts, excerptsOf } from './html/excerpt.ts';
import type { Explanation } from './explanation.ts';
import type { Reach } from './html/region.ts';
import { type PageContext, type PageReading, readExcerpt } from './read-excerpt.ts';

export interface PageInput extends PageContext {
  bytes: Buffer;
  contentType?: string | null;
}

/** Raise this when the rules change, so that pages that have not changed are read again. */
export const READER_VERSION = 6;

/** How much of a page a reading used. Embedded state often holds request ids, so it counts only if it was used. */
interface Use {
  reach: Reach;
  state: boolean;
}

/** Reads close to the title first, and further out only if that leaves doubt. */
function read(excerpts: Excerpts, page: PageInput) {
  let state = false;

  function readAt(reach: Reach) {
    const excerpt = excerpts.at(reach);
    const stateScripts = () => {
      state = true;
      return excerpt.stateScripts();
    };

    return { ...readExcerpt({ ...excerpt, stateScripts }, page), excerpt, use: { reach, state } };
  }

  // A store's selectors may point anywhere on the page.
  if (page.selectors) return readAt('whole');

  const first = readAt(excerpts.nearest());
  return first.settled || first.use.reach === 'usual' ? first : readAt('usual');
}

/** A page's offers, the main or selected variant first, or the reason why it has none. */
export function readPage(page: PageInput): PageReading {
  return read(excerptsOf(page.bytes, page.contentType), page).reading;
}

/** Like `readPage`, with what was weighed. */
export function explainPage(page: PageInput): PageReading & { explanation: Explanation } {
  const reading = readPage(page);
  const product = { chance: Number(reading.kind === 'product'), reasons: [] };

  return { ...reading, explanation: { product, prices: [], soldOut: null } };
}

/** Names a use, then gives a digest of everything in it. */
function fingerprintOf(excerpt: Excerpt, { url, selectors, currency }: PageContext, use: Use): string {
  const hash = createHash('sha256').update(JSON.stringify([READER_VERSION, url, selectors, currency]));

  for (const parts of [
    [excerpt.html],
    excerpt.jsonLd,
    excerpt.variantScripts,
    use.state ? excerpt.stateScripts() : [],
  ]) {
    for (const part of parts) hash.update(`${parts.length} ${part.length} `).update(part, 'latin1');
    hash.update('\n');
  }

  return `${use.reach}${use.state ? '+' : ':'}${hash.digest('base64url').slice(0, 22)}`;
}

function useIn(fingerprint: string | null): Use | null {
  const [, reach, mark] = /^(near|usual|whole)([+:])/.exec(fingerprint ?? '') ?? [];

  return reach ? { reach: reach as Reach, state: mark === '+' } : null;
}

export type Rereading = { kind: 'unchanged' } | (PageReading & { fingerprint: string });

/** Like `readPage`, but parses nothing if the parts that gave the last reading its `fingerprint` are as they were. */
export function rereadPage(page: PageInput, fingerprint: string | null): Rereading {
  const excerpts = excerptsOf(page.bytes, page.contentType);

  const last = useIn(fingerprint);
  if (last && fingerprint === fingerprintOf(excerpts.at(last.reach), page, last))
    return { kind: 'unchanged' };

  const { reading, excerpt, use } = read(excerpts, page);
  return { ...reading, fingerprint: fingerprintOf(excerpt, page, use) };
}
