import { hash as digest } from 'node:crypto';
import { CONDUCT, after, messageOf } from '@mannerly/platform';
import type { Changed, NotRead, Turn, Validators } from '@mannerly/fetcher';
import { free } from '@mannerly/net';
import type { Offer } from '@mannerly/page-reader/offer';
import { READER_VERSION, type StoreHabits, rereadPage } from '@mannerly/page-reader';
import type { Store, pageFilter } from '../shops/store.ts';
import { CONSENT_PROBLEM, isConsentPage } from './consent.ts';
import { PAGE_LIMITS } from './limits.ts';
import { type DuePage, claimRedirect, isAddressTaken } from '../storage/pages.ts';

/** What a visit found. */
export type Finding =
  | {
      kind: 'product';
      offers: Offer[];
      url: string;
      canonical?: string | null;
      habits: StoreHabits;
      validators: Validators;
      hash: string;
      fingerprint: string;
    }
  /** A product page that has not changed. It has a new hash if only bytes that bear on no offer have. */
  | { kind: 'same'; validators: Validators; hash?: string }
  | { kind: 'not-product'; problem: string; validators: Validators; hash: string | null }
  /** It is missing, or now leads somewhere that is no product page. */
  | { kind: 'gone'; problem: string }
  /** It leads to a page that is visited under its own address. */
  | { kind: 'moved'; problem: string; to: string }
  /** Its offers are those of another page, with which it shares a canonical address. */
  | { kind: 'copy'; problem: string }
  /** It leads to a page that asks for consent to cookies. */
  | { kind: 'consent'; problem: string }
  /** What was found could not be stored, through a fault of ours. */
  | { kind: 'unstored'; problem: string }
  | { kind: 'unlisted'; problem: string }
  | Extract<NotRead, { kind: 'disallowed' | 'refused' | 'failed' | 'deferred' }>;

export interface PageVisit {
  page: DuePage;
  /** Null if the site was not asked. */
  askedAt: Date | null;
  finding: Finding;
  /** It went without validators. */
  askedInFull?: boolean;
}

export interface Visiting {
  turn: Turn;
  store: Store;
  filter: ReturnType<typeof pageFilter>;
  /** As `readerOf` gives it. */
  reader: string;
  now: Date;
}

/** Differs whenever the same bytes might read differently. */
export function readerOf({ config }: Store): string {
  return digest(
    'sha1',
    JSON.stringify([READER_VERSION, config.selectors, config.currency]),
    'base64url',
  ).slice(0, 8);
}

/** Validators get stuck, so once a week a visit goes without them. After a change of reader, so does the body's hash. */
function knownOf(page: DuePage, reader: string, now: Date) {
  const isCurrent = page.readWith === reader;
  const isTrusted = isCurrent && page.askedInFullAt! > after(now, -CONDUCT.products.revisit.rarely);

  return {
    etag: isTrusted ? page.etag : null,
    lastModified: isTrusted ? page.lastModified : null,
    hash: isCurrent ? page.bodyHash : null,
    url: page.finalUrl ?? page.url,
  };
}

async function read({ config, habits }: Store, page: DuePage, fetched: Changed): Promise<Finding> {
  const { url, contentType, validators, hash, askedAt } = fetched;

  try {
    const { selectors, currency } = config;
    const bytes = await fetched.body.bytes();

    // A page whose hash was dropped must be read in full.
    const known = page.bodyHash === null ? null : page.fingerprint;
    const { lastPrice } = page;
    const input = { bytes, url: url.href, contentType, selectors, currency, habits, lastPrice };
    const reading = rereadPage(input, known);
    free(bytes);

    if (reading.kind === 'unchanged') return { kind: 'same', validators, hash };

    // Copied, because a string that was cut from the page keeps all of it alive until the batch is stored.
    if (reading.kind === 'product') return { ...structuredClone(reading), url: url.href, validators, hash };

    const leadsElsewhere = url.href !== page.url && (url.href !== page.finalUrl || page.goneSince !== null);

    return !leadsElsewhere || page.intervalS === null
      ? { kind: 'not-product', problem: reading.reason, validators, hash }
      : { kind: 'gone', problem: 'redirected to a page that is no product' };
  } catch (error) {
    return {
      kind: 'failed',
      cause: 'status',
      status: 200,
      problem: `it could not be read: ${messageOf(error)}`,
      askedAt,
    };
  }
}

export async function visitPage(visiting: Visiting, page: DuePage): Promise<PageVisit> {
  const { turn, store, filter, reader, now } = visiting;
  const url = new URL(page.url);

  if (!page.listed || !filter.mayVisit(url)) {
    return {
      page,
      askedAt: null,
      finding: { kind: 'unlisted', problem: 'it is no longer listed, or is excluded' },
    };
  }

  let isElsewhere = false;
  async function follow(to: URL): Promise<boolean> {
    if (to.href === page.url || to.href.length > 2048 || !filter.mayEnter(to) || isConsentPage(to))
      return false;

    if (to.href === page.finalUrl) return true;

    // This may be only a hop on the way to the address that the page holds, which it must not give up yet.
    isElsewhere = page.finalUrl
      ? await isAddressTaken(turn.db, store.id, to.href)
      : !(await claimRedirect(turn.db, store.id, page.id, to.href));

    return !isElsewhere;
  }

  const known = knownOf(page, reader, now);
  const fetched = await turn.get(url, { ...PAGE_LIMITS, known, typedUrl: store.config.url, follow });
  if (page.finalUrl && 'url' in fetched && ![page.url, page.finalUrl].includes(fetched.url.href)) {
    await claimRedirect(turn.db, store.id, page.id, fetched.url.href);
  }

  const askedInFull = fetched.kind === 'changed' || !(known.etag || known.lastModified);
  const visit = (finding: Finding) => ({ page, askedAt: fetched.askedAt, finding, askedInFull });

  switch (fetched.kind) {
    case 'changed':
      return visit(await read(store, { ...page, bodyHash: known.hash }, fetched));
    case 'unchanged':
      return visit(
        page.intervalS === null
          ? {
              kind: 'not-product',
              problem: page.problem ?? 'no product data',
              validators: fetched.validators,
              hash: page.bodyHash,
            }
          : { kind: 'same', validators: fetched.validators },
      );
    case 'redirected':
      if (isConsentPage(fetched.to)) return visit({ kind: 'consent', problem: CONSENT_PROBLEM });

      return visit(
        isElsewhere
          ? { kind: 'moved', problem: fetched.problem, to: fetched.to.href }
          : { kind: 'gone', problem: fetched.problem },
      );
    default:
      return visit(fetched);
  }
}
