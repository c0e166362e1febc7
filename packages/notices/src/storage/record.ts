import { randomUUID } from 'node:crypto';
import type { Queryable } from '@mannerly/db';
import { afterLeaving, afterReturning } from '../life/absence.ts';
import type { Identity } from '../life/identity.ts';
import type { Context, Voice } from '../life/life-cycle.ts';
import type { Statement } from '../notice.ts';
import { openBatch } from './batch.ts';
import { type List, type PageMark, mirroredNotices, noticeIdsOf } from './list-entries.ts';

/** An entry that is new, changed or back in its list. */
export interface ShownEntry {
  /** A new one for an entry not seen before. */
  id: string;
  identity: Identity;
  /** The link under which another kind of list may report the same notice. */
  link: string | null;
  statement: Statement;
  page: PageMark | null;
  /** Its date has jumped forward. */
  reannounced: boolean;
  voice: Voice;
  /** It left the list long ago, and only its text is put right. */
  scrolled?: boolean;
}

export interface GoneEntry {
  id: string;
  /** It left a list of current notices, so it ends if it stays away. Otherwise it expires in time. */
  dropped: boolean;
  /** Corrected settings no longer find it, so it expires at once. */
  misread?: boolean;
}

/** Stores how one read of a list differs from the last, in the caller's transaction. `reviewList` must follow. */
export async function recordChanges(
  tx: Queryable,
  list: List,
  { shown, gone }: { shown: ShownEntry[]; gone: GoneEntry[] },
  context: Context,
): Promise<void> {
  if (shown.length + gone.length === 0) return;

  const { now } = context;
  const known = await noticeIdsOf(
    tx,
    [...shown, ...gone].map(({ id }) => id),
  );
  const newLinks = shown.flatMap(({ id, link }) => (link && !known.has(id) ? [link] : []));
  const mirrored = await mirroredNotices(tx, list, newLinks);
  const batch = await openBatch(tx, list, [...known.values(), ...mirrored.values()], context);

  for (const { reannounced, voice, scrolled, ...entry } of shown) {
    const noticeId = known.get(entry.id) ?? mirrored.get(entry.link ?? '') ?? randomUUID();
    // A GTFS feed may repeat one alert for each line.
    if (entry.link) mirrored.set(entry.link, noticeId);

    const before = batch.entry(entry.id) ?? null;
    const absence = afterReturning(before?.absence ?? null, now);
    const time = entry.identity.publishedAt ?? entry.identity.updatedAt;

    batch.apply(
      { ...list, ...entry, noticeId, listed: !scrolled, missingSince: null, absence },
      { type: 'shown', before, publishedAt: time === null ? null : new Date(time), reannounced, voice },
    );
  }

  for (const { id, dropped, misread } of gone) {
    const entry = batch.entry(id);
    if (!entry) continue;

    if (dropped)
      batch.keep({ ...entry, ...list, missingSince: now, absence: afterLeaving(entry.absence, now) });
    else
      batch.apply(
        { ...entry, listed: false, missingSince: null },
        { type: misread ? 'misread' : 'scrolled' },
      );
  }

  await batch.save();
}
