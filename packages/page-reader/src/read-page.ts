import { createHash } from 'node:crypto';
import { type Method, type PageContext, gatherEvidence } from './evidence.ts';
import { type Explanation, explain } from './explanation.ts';
import { lessonsOf } from './habits.ts';
import { type Excerpt, type Excerpts, excerptsOf } from './html/excerpt.ts';
import type { Reach } from './html/region.ts';
import { type JudgedPage, type PageReading, judgePage } from './judge-page.ts';
import type { ScriptUse } from './price/candidates.ts';
import { furtherReach } from './reach.ts';
import { WEIGHTS } from './scoring/weights.ts';

export interface PageInput extends PageContext {
  bytes: Buffer;
  contentType?: string | null;
}

/** Raise this when the reader or its weights change, so that pages that have not changed are read again. */
export const READER_VERSION = 11;

/** How much of a page a reading used. Scripts often hold request ids, so they count only as far as they were used. */
interface Use {
  reach: Reach;
  scripts: ScriptUse;
}

const USUAL: Method = { weights: WEIGHTS, thorough: false };

/** Reads close to the title first, and further out only if that leaves doubt. */
function read(excerpts: Excerpts, page: PageInput, method: Method) {
  let scripts: ScriptUse = 'none';

  function readAt(reach: Reach) {
    const excerpt = excerpts.at(reach);
    const watched: Excerpt = {
      ...excerpt,
      scriptPrices() {
        if (scripts === 'none') scripts = 'amounts';
        return excerpt.scriptPrices();
      },
      stateScripts() {
        scripts = 'product';
        return excerpt.stateScripts();
      },
    };

    return { ...judgePage(gatherEvidence(watched, page, method)), excerpt, use: { reach, scripts } };
  }

  // A store's selectors may point anywhere on the page.
  let last = readAt(page.selectors || method.thorough ? 'whole' : excerpts.nearest());
  for (let reach; (reach = furtherReach(last, last.excerpt, last.use.reach));) last = readAt(reach);

  return last;
}

/** A reading, with all that was weighed. */
export const judge = (page: PageInput, method: Partial<Method> = {}): JudgedPage =>
  read(excerptsOf(page.bytes, page.contentType), page, { ...USUAL, ...method });

/** A page's offers, the main or selected variant first, or the reason why it has none. */
export const readPage = (page: PageInput): PageReading => judge(page).reading;

/** Like `readPage`, with why it read so. */
export function explainPage(page: PageInput): PageReading & { explanation: Explanation } {
  const judged = judge(page);

  return { ...judged.reading, explanation: explain(judged) };
}

/** Names a use, then gives a digest of everything in it. */
function fingerprintOf(
  excerpt: Excerpt,
  { url, selectors, currency, habits }: PageContext,
  use: Use,
): string {
  const context = [READER_VERSION, url, selectors, currency, lessonsOf(habits)];
  const hash = createHash('sha256').update(JSON.stringify(context));

  for (const parts of [
    [excerpt.html],
    excerpt.jsonLd,
    excerpt.variantScripts,
    use.scripts === 'amounts' ? [[...excerpt.scriptPrices()].join()] : [],
    use.scripts === 'product' ? excerpt.stateScripts() : [],
  ]) {
    for (const part of parts) hash.update(`${parts.length} ${part.length} `).update(part, 'latin1');
    hash.update('\n');
  }

  return `${use.reach}:${use.scripts}:${hash.digest('base64url').slice(0, 22)}`;
}

function useIn(fingerprint: string | null): Use | null {
  const [, reach, scripts] = /^(near|usual|whole):(none|amounts|product):/.exec(fingerprint ?? '') ?? [];

  return reach ? ({ reach, scripts } as Use) : null;
}

export type Rereading = { kind: 'unchanged' } | (PageReading & { fingerprint: string });

/** Like `readPage`, but parses nothing if the parts that gave the last reading its `fingerprint` are as they were. */
export function rereadPage(page: PageInput, fingerprint: string | null): Rereading {
  const excerpts = excerptsOf(page.bytes, page.contentType);

  const last = useIn(fingerprint);
  if (last && fingerprint === fingerprintOf(excerpts.at(last.reach), page, last))
    return { kind: 'unchanged' };

  const { reading, excerpt, use } = read(excerpts, page, USUAL);
  return { ...reading, fingerprint: fingerprintOf(excerpt, page, use) };
}
