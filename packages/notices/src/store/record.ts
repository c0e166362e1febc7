import { randomUUID } from 'node:crypto';
import type { EventAction } from '@mannerly/alerts';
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
import { type List, type Sighting, mirroredNotices, saveSightings, sightingsOf } from './sightings.ts';

/** An entry that is new, changed or back in its list. */
export interface Report {
  sightingId: string;
  /** Null for an entry not seen before. */
  noticeId: string | null;
  identity: Identity;
  /** The link under which another kind of list may report the same notice. */
  link: string | null;
  statement: Statement;
  reannounced: boolean;
  voice: Voice;
}

export interface Findings {
  reports: Report[];
  gone: { id: string; noticeId: string }[];
  /** The list shows every current notice, so those that left it have ended. */
  complete: boolean;
}

/** Stores what one read of a list found: sightings, notices, revisions and events, in the caller's transaction. */
export async function recordFindings(
  tx: Queryable,
  list: List,
  { reports, gone, complete }: Findings,
  circumstances: Circumstances,
): Promise<void> {
  if (reports.length + gone.length === 0) return;

  const newLinks = reports.flatMap(({ noticeId, link }) => (noticeId === null && link ? [link] : []));
  const mirrored = await mirroredNotices(tx, list, newLinks);
  const noticeIds = [
    ...[...reports, ...gone].flatMap(({ noticeId }) => noticeId ?? []),
    ...mirrored.values(),
  ];
  const stored = await lockNotices(tx, noticeIds);

  const views = new Map<string, Sighting[]>();
  for (const sighting of await sightingsOf(tx, noticeIds)) {
    views.set(sighting.noticeId, [...(views.get(sighting.noticeId) ?? []), sighting]);
  }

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

  for (const { sightingId: id, identity, link, statement, reannounced, voice, ...report } of reports) {
    const noticeId = report.noticeId ?? mirrored.get(link ?? '') ?? randomUUID();
    const time = identity.publishedAt ?? identity.updatedAt;

    apply(
      { ...list, id, noticeId, listed: true, identity, link, statement },
      {
        type: 'reported',
        before: viewOf(noticeId, id),
        publishedAt: time === null ? null : new Date(time),
        reannounced,
        voice,
      },
    );
  }

  for (const { id, noticeId } of gone) {
    const view = viewOf(noticeId, id);
    if (view) apply({ ...view, listed: false }, { type: complete ? 'dropped' : 'scrolled' });
  }

  await saveNotices(tx, notices);
  await saveSightings(tx, sightings, circumstances.now);
  await announce(tx, actions, circumstances.now);
}
