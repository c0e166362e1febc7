import { messageOf } from '@mannerly/platform';
import type { Changed, NotRead, Turn, Validators } from '@mannerly/fetcher';
import { free } from '@mannerly/net';
import type { Offer } from '@mannerly/page-reader/offer';
import { rereadPage } from '@mannerly/page-reader';
import type { Store, pageFilter } from '../store/store.ts';
import { PAGE_LIMITS } from './limits.ts';
import { type DuePage, claimRedirect, isAddressTaken } from './pages.ts';

/** What a visit found. */
export type Finding =
  | {
      kind: 'product';
      offers: Offer[];
      url: string;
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
  | { kind: 'moved'; problem: string }
  | { kind: 'unlisted'; problem: string }
  | Extract<NotRead, { kind: 'disallowed' | 'refused' | 'failed' | 'deferred' }>;

export interface Visit {
  page: DuePage;
  /** Null if the site was not asked. */
  askedAt: Date | null;
  finding: Finding;
}

export interface Visiting {
  turn: Turn;
  store: Store;
  filter: ReturnType<typeof pageFilter>;
}

async function read({ config }: Store, page: DuePage, fetched: Changed): Promise<Finding> {
  const { url, contentType, validators, hash, askedAt } = fetched;

  try {
    const { selectors, currency } = config;
    const bytes = await fetched.body.bytes();

    // A page whose hash was dropped must be read in full.
    const known = page.bodyHash === null ? null : page.fingerprint;
    const reading = rereadPage({ bytes, url: url.href, contentType, selectors, currency }, known);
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

export async function visitPage({ turn, store, filter }: Visiting, page: DuePage): Promise<Visit> {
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
    if (to.href === page.url || to.href.length > 2048 || !filter.mayEnter(to)) return false;

    if (to.href === page.finalUrl) return true;

    // This may be only a hop on the way to the address that the page holds, which it must not give up yet.
    isElsewhere = page.finalUrl
      ? await isAddressTaken(turn.db, store.id, to.href)
      : !(await claimRedirect(turn.db, store.id, page.id, to.href));

    return !isElsewhere;
  }

  const known = {
    etag: page.etag,
    lastModified: page.lastModified,
    hash: page.bodyHash,
    url: page.finalUrl ?? page.url,
  };
  const fetched = await turn.get(url, { ...PAGE_LIMITS, known, typedUrl: store.config.url, follow });
  if (page.finalUrl && 'url' in fetched && ![page.url, page.finalUrl].includes(fetched.url.href)) {
    await claimRedirect(turn.db, store.id, page.id, fetched.url.href);
  }

  const visit = (finding: Finding) => ({ page, askedAt: fetched.askedAt, finding });

  switch (fetched.kind) {
    case 'changed':
      return visit(await read(store, page, fetched));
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
      return visit({ kind: isElsewhere ? 'moved' : 'gone', problem: fetched.problem });
    default:
      return visit(fetched);
  }
}
