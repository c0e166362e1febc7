import { isDeepStrictEqual } from 'node:util';
import { InputError } from '@mannerly/config';
import { type Db, type Queryable, jsonb, lock, sql } from '@mannerly/db';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { setFeeds } from './feeds.ts';
import { shownUrl } from './secrets.ts';
import { type Source, type SourceEntry, type SourceKind, findSource } from './source.ts';

export type SourceChange = 'added' | 'updated' | 'renamed' | 'resumed' | 'paused' | 'unchanged';

/** Changes to the source list are rare, and each checks the others, so they go one at a time. */
export async function lockSourceList(tx: Queryable): Promise<void> {
  await lock(tx, 'sources');
}

/** Two running sources on one URL would ask for it twice as often as promised. */
export async function refuseSharedFeeds(tx: Queryable, sourceIds: string[]): Promise<void> {
  const [shared] = await tx.query<{ url: string; first: string; second: string }>(sql`
    WITH running AS NOT MATERIALIZED (
      SELECT source_id, url FROM feeds JOIN sources ON sources.id = source_id
      WHERE active AND paused_by IS NULL AND role <> 'sitemap'
    )
    SELECT url, mine.source_id AS first, other.source_id AS second
    FROM running AS mine JOIN running AS other USING (url)
    WHERE mine.source_id = ANY(${sourceIds}) AND other.source_id <> mine.source_id LIMIT 1`);

  if (shared) {
    throw new InputError(
      `The sources "${shared.first}" and "${shared.second}" both read ${shownUrl(shared.url)}. Keep one, or pause the other.`,
    );
  }
}

/** The stored source that already does this entry's work under another id. */
async function sameSite(tx: Queryable, kind: SourceKind, entry: SourceEntry): Promise<Source | undefined> {
  const { site, url } = kind.describe(entry);
  if (!site) return undefined;

  const neighbours = await tx.query<Source>(sql`
    SELECT * FROM sources WHERE host = ${hostOf(url)} AND kind = ${kind.kind} AND id <> ${entry.id}`);

  return neighbours.find((source) => kind.describe(source.config).site === site);
}

async function start(
  tx: Queryable,
  kind: SourceKind,
  source: Source,
  now: Date,
  previous?: SourceEntry,
): Promise<void> {
  const { feeds, roles } = kind.describe(source.config);

  await setFeeds(tx, { sourceId: source.id, roles, feeds }, now);
  await kind.saved?.(tx, { source, previous }, now);
  await wakeLanes(
    tx,
    feeds.map((feed) => ({ host: feed.host ?? hostOf(feed.url), kind: feed.kind })),
    now,
  );
}

function hasSettings(stored: Source | null | undefined, entry: SourceEntry): boolean {
  return isDeepStrictEqual(stored?.config, JSON.parse(JSON.stringify(entry)));
}

export function isUpToDate(
  stored: Source | null | undefined,
  entry: SourceEntry,
  origin: Source['origin'],
): boolean {
  return hasSettings(stored, entry) && stored?.origin === origin && stored.pausedBy !== 'file';
}

/** Adds a source or brings it up to date. One stored under another id for the same site takes the new id, with its data. */
export async function saveSource(
  tx: Queryable,
  { kind, entry, origin }: { kind: SourceKind; entry: SourceEntry; origin: Source['origin'] },
  now: Date,
): Promise<SourceChange> {
  const stored = await findSource(tx, entry.id);
  const twin = await sameSite(tx, kind, entry);

  if (stored && stored.kind !== kind.kind) {
    throw new InputError(
      `The id "${entry.id}" belongs to a stored ${stored.kind} source. Choose another id.`,
    );
  }
  if (stored && twin) {
    throw new InputError(
      `"${entry.id}" would crawl the same site as the stored source "${twin.id}". Use that id for it.`,
    );
  }

  if (isUpToDate(stored, entry, origin)) return 'unchanged';
  if (twin) await tx.query(sql`UPDATE sources SET id = ${entry.id} WHERE id = ${twin.id}`);

  const { name, url } = kind.describe(entry);
  const licence = entry.licence && { name: entry.licence.name, url: entry.licence.url ?? null };

  const [source] = await tx.query<Source>(sql`
    INSERT INTO sources (id, kind, name, host, config, licence, restricted, origin, created_at)
    VALUES (${entry.id}, ${kind.kind}, ${name}, ${hostOf(url)}, ${jsonb(entry)}, ${licence ? jsonb(licence) : null},
            ${entry.licence?.redistribute === false}, ${origin}, ${now})
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, host = excluded.host, config = excluded.config, licence = excluded.licence,
        restricted = excluded.restricted, origin = excluded.origin, paused_by = nullif(sources.paused_by, 'file')
    RETURNING *`);

  // New settings may read the same bytes differently, or mend what was failing.
  if ((stored || twin) && !hasSettings(stored, entry)) {
    await tx.query(sql`
      UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, probe = probe - 'readHead',
        due_at = greatest(not_before, ${now})
      WHERE source_id = ${entry.id}`);
  }
  await start(tx, kind, source!, now, (stored ?? twin)?.config);

  if (!stored) return twin ? 'renamed' : 'added';

  return stored.pausedBy === 'file' ? 'resumed' : 'updated';
}

/** Adds a source that is not in sources.yaml. It never replaces a stored one. */
export function addSource(db: Db, addition: Parameters<typeof saveSource>[1], now: Date): Promise<Source> {
  const { kind, entry } = addition;

  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const existing = (await findSource(tx, entry.id)) ?? (await sameSite(tx, kind, entry));
    if (existing) throw new InputError(`That source is already stored, as "${existing.id}".`);

    await saveSource(tx, addition, now);
    await refuseSharedFeeds(tx, [entry.id]);

    return (await findSource(tx, entry.id))!;
  });
}

/** A shop is not crawled while a source reads its catalog, on whichever host that is. */
export function wakeShopsOf(
  tx: Queryable,
  paused: Pick<Source, 'kind' | 'host'>[],
  now: Date,
): Promise<void> {
  const lanes = paused.flatMap(({ kind, host }) =>
    kind === 'store' ? { host, kind: 'crawl' as const } : [],
  );

  return wakeLanes(tx, lanes, now);
}

/** It keeps its data. */
export function pauseSource(db: Db, id: string, now: Date): Promise<void> {
  return db.transaction(async (tx) => {
    const paused = await tx.query<Source>(
      sql`UPDATE sources SET paused_by = 'operator' WHERE id = ${id} RETURNING *`,
    );

    await wakeShopsOf(tx, paused, now);
  });
}

export function resumeSource(db: Db, kinds: SourceKind[], id: string, now: Date): Promise<boolean> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const [source] = await tx.query<Source>(
      sql`UPDATE sources SET paused_by = NULL WHERE id = ${id} RETURNING *`,
    );
    if (!source) return false;

    await start(
      tx,
      kinds.find((kind) => kind.kind === source.kind)!,
      source,
      now,
    );
    await refuseSharedFeeds(tx, [id]);

    return true;
  });
}
