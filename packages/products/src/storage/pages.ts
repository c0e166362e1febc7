import { type Queryable, jsonb, sql } from '@mannerly/db';

export type PageOutcome =
  | 'product'
  | 'not-product'
  | 'gone'
  | 'moved'
  | 'copy'
  | 'consent'
  | 'unlisted'
  | 'disallowed'
  | 'refused'
  | 'failed';

export interface Page {
  id: number;
  url: string;
  rank: number;
  dueAt: Date | null;
  visitedAt: Date | null;
  intervalS: number | null;
  outcome: PageOutcome | null;
  problem: string | null;
  misses: number;
  changedAt: Date | null;
  soldOutSince: Date | null;
  goneSince: Date | null;
  lastmod: Date | null;
  lastmodMoved: boolean;
  etag: string | null;
  lastModified: string | null;
  bodyHash: string | null;
  /** Of the parts of the page that its offers were read from. */
  fingerprint: string | null;
  /** The reader's version and the store's settings when it was last read. */
  readWith: string | null;
  /** When its body last came, or was asked for without validators. */
  askedInFullAt: Date | null;
}

export interface DuePage extends Page {
  listed: boolean;
  /** Where it redirected to last time. */
  finalUrl: string | null;
  /** Whether it has an offer on sale, and that offer's price. */
  onSale: boolean;
  lastPrice: string | null;
}

/** Each rank is its own short walk along the index, however many pages the store has. */
const RANKS = sql`generate_series(-1, 1) AS ranks(wanted)`;

/** `id + 0` keeps the planner from walking all offers in the order of their ids. */
export function duePages(db: Queryable, sourceId: string, now: Date, limit: number): Promise<DuePage[]> {
  return db.query<DuePage>(sql`
    SELECT page.*, (SELECT url FROM redirects WHERE page_id = page.id) AS final_url,
           (SELECT true FROM listings WHERE page_id = page.id LIMIT 1) IS NOT NULL AS listed,
           offer.id IS NOT NULL AS on_sale, offer.price AS last_price
    FROM (
      SELECT due.* FROM ${RANKS}, LATERAL (
        SELECT * FROM pages WHERE source_id = ${sourceId} AND rank = wanted AND due_at <= ${now}
        ORDER BY due_at LIMIT ${limit}
      ) AS due ORDER BY rank, due_at, id LIMIT ${limit}
    ) AS page LEFT JOIN LATERAL (
      SELECT id, price FROM offers WHERE page_id = page.id AND withdrawn_at IS NULL ORDER BY id + 0 LIMIT 1
    ) AS offer ON true
    ORDER BY rank, due_at, page.id`);
}

/** When the store next needs a turn, for its pages, its sitemaps or discovery. */
export async function nextDueAt(db: Queryable, sourceId: string): Promise<Date> {
  const [next] = await db.query<{ dueAt: Date }>(sql`
    SELECT least(
      discover_at,
      (SELECT min(due_at) FROM feeds WHERE source_id = ${sourceId} AND active),
      (SELECT min((SELECT min(due_at) FROM pages WHERE source_id = ${sourceId} AND rank = wanted)) FROM ${RANKS})
    ) AS due_at FROM stores WHERE source_id = ${sourceId}`);

  return next!.dueAt;
}

/** Whether this page may follow its redirect: not if that address is another page, or is where another page leads. */
export async function claimRedirect(
  db: Queryable,
  sourceId: string,
  pageId: number,
  url: string,
): Promise<boolean> {
  await forgetRedirects(db, [pageId]);

  const claimed = await db.query<{ pageId: number }>(sql`
    INSERT INTO redirects (source_id, url, page_id)
    SELECT ${sourceId}, ${url}, ${pageId}
    WHERE NOT EXISTS (SELECT FROM pages WHERE source_id = ${sourceId} AND url = ${url} AND due_at IS NOT NULL)
    ON CONFLICT DO NOTHING RETURNING page_id`);

  return claimed.length > 0;
}

/** Whether this address is a page of its own, or is where a page leads. */
export async function isAddressTaken(db: Queryable, sourceId: string, url: string): Promise<boolean> {
  const asPage = await db.prisma.page.count({ where: { sourceId, url, dueAt: { not: null } } });

  return asPage > 0 || (await db.prisma.redirect.count({ where: { sourceId, url } })) > 0;
}

export async function forgetRedirects(tx: Queryable, pageIds: number[]): Promise<void> {
  if (pageIds.length > 0) await tx.prisma.redirect.deleteMany({ where: { pageId: { in: pageIds } } });
}

export async function savePages(tx: Queryable, pages: Page[]): Promise<void> {
  await tx.query(sql`
    UPDATE pages
    SET rank = CASE WHEN pages.rank < 0 THEN pages.rank ELSE seen.rank END,
        due_at = "dueAt", visited_at = "visitedAt", interval_s = "intervalS", outcome = seen.outcome,
        problem = seen.problem, misses = seen.misses, changed_at = "changedAt", sold_out_since = "soldOutSince",
        gone_since = "goneSince", lastmod_moved = "lastmodMoved", etag = seen.etag, last_modified = "lastModified",
        body_hash = "bodyHash", fingerprint = seen.fingerprint, read_with = "readWith",
        asked_in_full_at = "askedInFullAt"
    FROM jsonb_to_recordset(${jsonb(pages)}) AS seen(
      id bigint, rank smallint, "dueAt" timestamptz, "visitedAt" timestamptz, "intervalS" int, outcome text,
      problem text, misses int, "changedAt" timestamptz, "soldOutSince" timestamptz, "goneSince" timestamptz,
      "lastmodMoved" boolean, etag text, "lastModified" text, "bodyHash" text, fingerprint text,
      "readWith" text, "askedInFullAt" timestamptz)
    WHERE pages.id = seen.id AND pages.id = ANY(${pages.map((page) => page.id)})`);
}

/** One page as `duePages` would give it, due or not, for a reader that has its bytes already. */
export async function pageWithOffer(db: Queryable, sourceId: string, url: string): Promise<DuePage | null> {
  const page = await db.prisma.page.findFirst({ where: { sourceId, url } });
  if (!page) return null;

  const offer = await db.prisma.offer.findFirst({
    where: { pageId: page.id, withdrawnAt: null },
    select: { price: true },
    orderBy: { id: 'asc' },
  });

  return {
    ...page,
    id: Number(page.id),
    outcome: page.outcome as PageOutcome | null,
    listed: true,
    finalUrl: null,
    onSale: offer !== null,
    lastPrice: offer?.price?.toString() ?? null,
  };
}
