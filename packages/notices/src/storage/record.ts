import { randomUUID } from 'node:crypto';
import type { EventAction } from '@mannerly/alerts';
import { groupBy } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { Identity } from '../life/identity.ts';
import {
  type Circumstances,
  type Happening,
  type NoticeState,
  type Voice,
  advance,
} from '../life/life-cycle.ts';
import type { Statement } from '../notice.ts';
import { announce } from './announce.ts';
import { lockNotices, saveNotices } from './notices.ts';
import {
  type List,
  type PageMark,
  type Sighting,
  mirroredNotices,
  noticeIdsOf,
  saveSightings,
  sightingsOf,
} from './sightings.ts';

/** An entry that is new, changed or back in its list. */
export interface Report {
  /** The sighting's. A new one for an entry not seen before. */
  id: string;
  identity: Identity;
  /** The link under which another kind of list may report the same notice. */
  link: string | null;
  statement: Statement;
  page: PageMark | null;
  reannounced: boolean;
  voice: Voice;
}

export interface Findings {
  reports: Report[];
  /** `dropped`: it left a list of current notices, which ends it. */
  gone: { id: string; dropped: boolean }[];
}

/** Stores what one read of a list found: sightings, notices, revisions and events, in the caller's transaction. */
export async function recordFindings(
  tx: Queryable,
  list: List,
  { reports, gone }: Findings,
  circumstances: Circumstances,
): Promise<void> {
  if (reports.length + gone.length === 0) return;

  const known = await noticeIdsOf(
    tx,
    [...reports, ...gone].map(({ id }) => id),
  );
  const newLinks = reports.flatMap(({ id, link }) => (link && !known.has(id) ? [link] : []));
  const mirrored = await mirroredNotices(tx, list, newLinks);
  const noticeIds = [...known.values(), ...mirrored.values()];
  const stored = await lockNotices(tx, noticeIds);

  const views = groupBy(await sightingsOf(tx, noticeIds), (sighting) => sighting.noticeId);

  const notices = new Map<string, NoticeState>();
  const actions = new Map<string, EventAction>();
  const sightings: Sighting[] = [];

  const viewOf = (noticeId: string, id: string) =>
    views.get(noticeId)?.find((view) => view.id === id) ?? null;

  function apply(view: Sighting, happening: Happening) {
    const id = view.noticeId;
    const others = (views.get(id) ?? []).filter((other) => other.id !== view.id);
    const { notice, push } = advance(
      notices.get(id) ?? stored.get(id) ?? null,
      { view, others, happening },
      circumstances,
    );

    notices.set(id, notice);
    views.set(id, [view, ...others]);
    sightings.push(view);
    if (push && (push === 'ended' || !actions.has(id))) actions.set(id, push);
  }

  for (const { reannounced, voice, ...seen } of reports) {
    const noticeId = known.get(seen.id) ?? mirrored.get(seen.link ?? '') ?? randomUUID();
    // A GTFS feed may repeat one alert for each line.
    if (seen.link) mirrored.set(seen.link, noticeId);

    const time = seen.identity.publishedAt ?? seen.identity.updatedAt;
    const publishedAt = time === null ? null : new Date(time);

    apply(
      { ...list, ...seen, noticeId, listed: true },
      { type: 'reported', before: viewOf(noticeId, seen.id), publishedAt, reannounced, voice },
    );
  }

  for (const { id, dropped } of gone) {
    const view = viewOf(known.get(id) ?? '', id);
    if (view) apply({ ...view, listed: false }, { type: dropped ? 'dropped' : 'scrolled' });
  }

  await saveNotices(tx, notices);
  await saveSightings(tx, sightings, circumstances.now);
  await announce(tx, actions, circumstances.now);
}
