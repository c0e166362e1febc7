import { renameEventSource } from '@mannerly/alerts';
import { InputError, groupBy } from '@mannerly/platform';
import { type Db, type Queryable, jsonb, lock, sql } from '@mannerly/db';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { type Source, findSource, setFeeds, shownUrl } from '@mannerly/polling';
import { type Step, type Wanted, hasSettings, planChanges, storedAround } from './plan.ts';
import { type SavedSource, type SourceKind } from './source.ts';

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

/** Their feeds are read in full as soon as their gaps allow, changed or not. */
export async function readAfresh(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  await tx.query(sql`
    UPDATE feeds SET etag = NULL, last_modified = NULL, body_hash = NULL, probe = probe - 'readHead',
      due_at = greatest(not_before, ${now})
    WHERE source_id = ANY(${sourceIds})`);
}

async function start(tx: Queryable, kind: SourceKind, saved: SavedSource[], now: Date): Promise<void> {
  const lists = saved.map(({ source }) => ({
    sourceId: source.id,
    named: true,
    ...kind.describe(source.config),
  }));

  await setFeeds(tx, lists, now);
  await kind.saved?.(tx, saved, now);
  await wakeLanes(
    tx,
    lists.flatMap(({ feeds }) =>
      feeds.map((feed) => ({ host: feed.host ?? hostOf(feed.url), kind: feed.kind })),
    ),
    now,
  );
}

async function writeRows(tx: Queryable, steps: Step[], now: Date): Promise<Map<string, Source>> {
  const rows = steps.map(({ kind, entry, origin }) => {
    const { name, url } = kind.describe(entry);
    const licence = entry.licence && { name: entry.licence.name, url: entry.licence.url ?? null };
    const restricted = entry.licence?.redistribute === false;

    return {
      id: entry.id,
      kind: kind.kind,
      name,
      host: hostOf(url),
      config: entry,
      licence,
      restricted,
      origin,
    };
  });

  const sources = await tx.query<Source>(sql`
    INSERT INTO sources (id, kind, name, host, config, licence, restricted, origin, created_at)
    SELECT *, ${now}::timestamptz FROM jsonb_to_recordset(${jsonb(rows)}) AS given(
      id text, kind text, name text, host text, config jsonb, licence jsonb, restricted boolean, origin text)
    ON CONFLICT (id) DO UPDATE
    SET name = excluded.name, host = excluded.host, config = excluded.config, licence = excluded.licence,
        restricted = excluded.restricted, origin = excluded.origin, paused_by = nullif(sources.paused_by, 'file')
    RETURNING *`);

  return new Map(sources.map((source) => [source.id, source]));
}

/** Adds sources or brings them up to date. One stored under another id for the same site takes the new id, with its data. */
export async function saveSources(tx: Queryable, wanted: Wanted[], now: Date): Promise<Step[]> {
  const plan = await planChanges(tx, wanted);
  const steps = plan.filter(({ change }) => change !== 'unchanged');
  if (steps.length === 0) return plan;

  // In order, because one may take the id that another has just given up.
  for (const { entry, previous } of steps.filter(({ change }) => change === 'renamed')) {
    await tx.query(sql`UPDATE sources SET id = ${entry.id} WHERE id = ${previous!.id}`);
    await renameEventSource(tx, previous!.id, entry.id);
  }

  const sources = await writeRows(tx, steps, now);

  // New settings may read the same bytes differently, or mend what was failing.
  const altered = steps.filter(({ entry, previous }) => previous && !hasSettings(previous, entry));
  await readAfresh(
    tx,
    altered.map(({ entry }) => entry.id),
    now,
  );

  for (const [kind, own] of groupBy(steps, (step) => step.kind)) {
    const saved = own.map(({ entry, previous }) => ({
      source: sources.get(entry.id)!,
      previous: previous?.config,
    }));
    await start(tx, kind, saved, now);

    const relicensed = own.flatMap(({ entry: { id }, previous }) =>
      previous && previous.restricted !== sources.get(id)!.restricted ? id : [],
    );
    if (relicensed.length > 0) await kind.relicensed?.(tx, relicensed, now);
  }

  return plan;
}

/** Adds a source that is not in sources.yaml. It never replaces a stored one. */
export function addSource(db: Db, addition: Wanted, now: Date): Promise<Source> {
  const { id } = addition.entry;

  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    const { byId, twinOf } = await storedAround(tx, [addition]);
    const existing = byId.get(id) ?? twinOf(addition);
    if (existing) throw new InputError(`That source is already stored, as "${existing.id}".`);

    await saveSources(tx, [addition], now);
    await refuseSharedFeeds(tx, [id]);

    return (await findSource(tx, id))!;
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
      [{ source }],
      now,
    );
    await refuseSharedFeeds(tx, [id]);

    return true;
  });
}
