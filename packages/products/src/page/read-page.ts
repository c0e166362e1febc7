import { createHash } from 'node:crypto';
import { type Excerpt, excerptOf } from './html/excerpt.ts';
import { type PageContext, type PageReading, readExcerpt } from './read-excerpt.ts';

export interface PageInput extends PageContext {
  bytes: Buffer;
  contentType?: string | null;
}

/** Raise this when the rules change, so that pages that have not changed are read again. */
const RULES_VERSION = 1;

// A store's selectors may point anywhere on the page.
const excerptFor = (page: PageInput) => excerptOf(page.bytes, page.contentType, page.selectors !== undefined);

/** A page's offers, the main or selected variant first, or the reason why it has none. */
export function readPage(page: PageInput): PageReading {
  return readExcerpt(excerptFor(page), page);
}

const WITH_STATE = '+';

/** A digest of everything that a reading used. Embedded state often holds request ids, so it counts only if it was used. */
function fingerprintOf(
  excerpt: Excerpt,
  { url, selectors, currency }: PageContext,
  withState: boolean,
): string {
  const hash = createHash('sha256').update(JSON.stringify([RULES_VERSION, url, selectors, currency]));

  for (const parts of [
    [excerpt.html],
    excerpt.jsonLd,
    excerpt.variantScripts,
    withState ? excerpt.stateScripts() : [],
  ]) {
    for (const part of parts) hash.update(`${parts.length} ${part.length} `).update(part, 'latin1');
    hash.update('\n');
  }

  return (withState ? WITH_STATE : '') + hash.digest('base64url').slice(0, 22);
}

export type Rereading = { kind: 'unchanged' } | (PageReading & { fingerprint: string });

/** Like `readPage`, but parses nothing if the parts that gave the last reading its `fingerprint` are as they were. */
export function rereadPage(page: PageInput, fingerprint: string | null): Rereading {
  const excerpt = excerptFor(page);
  if (fingerprint && fingerprint === fingerprintOf(excerpt, page, fingerprint.startsWith(WITH_STATE)))
    return { kind: 'unchanged' };

  let usedState = false;
  const stateScripts = () => {
    usedState = true;
    return excerpt.stateScripts();
  };

  const reading = readExcerpt({ ...excerpt, stateScripts }, page);
  return { ...reading, fingerprint: fingerprintOf(excerpt, page, usedState) };
}
