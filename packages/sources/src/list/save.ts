import { renameEventSource } from '@mannerly/alerts';
import { InputError, WORK_KINDS, groupBy } from '@mannerly/platform';
import { type Db, type Queryable, lock } from '@mannerly/db';
import { hostOf, wakeLanes } from '@mannerly/fetcher';
import { type Source, findSource, readAfresh, setFeeds, shownUrl } from '@mannerly/polling';
import { type SavedSource, type SourceKind, kindOf } from '../kind.ts';
import { findSharedFeed, writeSources } from '../storage/sources.ts';
import { type Step, type Wanted, hasSettings, isSameSource, planChanges, storedAround } from './plan.ts';

/** Changes to the source list are rare, and each checks the others, so they go one at a time. */
export async function lockSourceList(tx: Queryable): Promise<void> {
  await lock(tx, 'sources');
}

/** Two running sources on one URL would ask for it twice as often as promised. */
export async function refuseSharedFeeds(tx: Queryable, sourceIds: string[]): Promise<void> {
  const shared = await findSharedFeed(tx, sourceIds);

  if (shared) {
    throw new InputError(
      `The sources "${shared.first}" and "${shared.second}" both read ${shownUrl(shared.url)}. Keep one, or pause the other.`,
    );
  }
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

  const sources = await writeSources(tx, rows, now);

  return new Map(sources.map((source) => [source.id, source]));
}

/** Adds sources or brings them up to date. One stored under another id for the same site takes the new id, with its data. */
export async function saveSources(tx: Queryable, wanted: Wanted[], now: Date): Promise<Step[]> {
  const plan = await planChanges(tx, wanted);
  const steps = plan.filter(({ change }) => change !== 'unchanged');
  if (steps.length === 0) return plan;

  // In order, because one may take the id that another has just given up.
  for (const { entry, previous } of steps.filter(({ change }) => change === 'renamed')) {
    await tx.prisma.source.update({ where: { id: previous!.id }, data: { id: entry.id } });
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
    const namesake = byId.get(id);
    const twin = namesake && isSameSource(addition, namesake) ? namesake : twinOf(addition);
    if (twin) throw new InputError(`That source is already stored, as "${twin.id}".`);
    if (namesake) throw new InputError(`The id "${id}" is taken by ${namesake.name}. Choose another id.`);

    await tx.prisma.fileOverride.deleteMany({ where: { sourceId: id } });
    await saveSources(tx, [addition], now);
    await refuseSharedFeeds(tx, [id]);

    return (await findSource(tx, id))!;
  });
}

/** They keep their data. Another source at the same host may have been leaving its work to them, so the host is woken. */
export async function pause(
  tx: Queryable,
  { ids, by }: { ids: string[]; by: NonNullable<Source['pausedBy']> },
  now: Date,
) {
  const paused = await tx.prisma.source.updateManyAndReturn({
    where: { id: { in: ids } },
    data: { pausedBy: by },
    select: { id: true, kind: true, host: true },
  });
  const lanes = paused.flatMap(({ host }) => WORK_KINDS.map((kind) => ({ host, kind })));
  await wakeLanes(tx, lanes, now);

  return paused;
}

export async function pauseSource(db: Db, id: string, now: Date): Promise<void> {
  await db.transaction((tx) => pause(tx, { ids: [id], by: 'operator' }, now));
}

export function resumeSource(db: Db, kinds: SourceKind[], id: string, now: Date): Promise<boolean> {
  return db.transaction(async (tx) => {
    await lockSourceList(tx);

    await tx.prisma.source.updateMany({ where: { id }, data: { pausedBy: null } });

    const source = await findSource(tx, id);
    if (!source) return false;

    await start(tx, kindOf(kinds, source), [{ source }], now);
    await refuseSharedFeeds(tx, [id]);

    return true;
  });
}
