import { randomUUID } from 'node:crypto';
import type { Queryable } from '@mannerly/db';
import { DAY, InputError, groupBy } from '@mannerly/platform';
import type { HeldChange } from '@mannerly/polling';
import { changesIn } from './life/changes.ts';
import { identify, sole } from './life/identity.ts';
import { isBulk, isOldEntry } from './life/news.ts';
import { firstStart } from './life/timing.ts';
import { LIMITS } from './limits.ts';
import { interpreter } from './meaning/wording.ts';
import type { Mode, Period, Selector, Statement, Wording } from './notice.ts';
import { knownEntries, orphanedEntries } from './storage/list-entries.ts';
import { type ShownEntry, recordChanges } from './storage/record.ts';
import { type ReviewMark, acceptHeldList, isReviewDue, reviewList } from './storage/review.ts';
import { NO_FOOTERS } from './text/footers.ts';
import { webLink } from './text/links.ts';
import { htmlOfText } from './text/sanitise.ts';

/** A GTFS Realtime alert. Its title and text are plain text, in the feed's main language. */
export interface ServiceAlert extends Pick<Wording, 'url' | 'title' | 'text' | 'translations'> {
  id: string;
  /** With lines by the names that riders know. Empty if the feed does not say, and then its words are read instead. */
  affects: Selector[];
  /** The lines that it names, without those that it reaches only as a part of an agency. */
  lines: string[];
  modes: Mode[];
  periods: Period[];
  communicationPeriods: Period[];
}

export interface AlertFeed {
  feedId: number;
  sourceId: string;
  now: Date;
}

export interface AlertSnapshot extends AlertFeed {
  /** All that the feed holds: an alert that stays missing has ended. */
  alerts: ServiceAlert[];
  /** It is differential or part of it could not be read, so an alert that is missing may not have ended. */
  partial?: boolean;
  /** The ids of the alerts that a partial snapshot marks as deleted. */
  deleted?: string[];
  /** Pushes nothing. */
  firstRead: boolean;
  /** As the feed's last poll left it. */
  review?: ReviewMark | undefined;
}

const interpret = interpreter();

const contextAt = (now: Date) => ({ now, expireAfter: DAY, footers: NO_FOOTERS });
const listOf = ({ sourceId, feedId }: Omit<AlertFeed, 'now'>) =>
  ({ kind: 'alert', sourceId, feedId }) as const;
const stopsOf = ({ affects }: ServiceAlert) => affects.flatMap(({ stop }) => stop ?? []);

function statementOf(alert: ServiceAlert): Statement {
  const { url, title, text, affects, lines, modes, periods, communicationPeriods, translations } = alert;
  const stops = stopsOf(alert);
  const read = interpret({
    link: webLink(url, null),
    titleHtml: htmlOfText(title),
    summaryHtml: '',
    html: htmlOfText(text),
  });

  return {
    ...read,
    // The feed's own list is better than any reading of its words.
    ...(affects.length > 0 && { affects }),
    ...(lines.length + stops.length > 0 && { lines: [...new Set(lines)], stops: [...new Set(stops)] }),
    ...(modes.length > 0 && { modes: [...new Set(modes)] }),
    periods,
    communicationPeriods,
    translations,
  };
}

function identityOf(alert: ServiceAlert, now: Date) {
  const { id, url, title, text, affects, periods, communicationPeriods, translations } = alert;
  // Many feeds start every period at the time of the snapshot, so a start in the past is no change.
  const times = [...periods, ...communicationPeriods].map(({ start, end }) => [
    start && new Date(start) > now ? start : null,
    end,
  ]);
  const details = [affects.map((selector) => JSON.stringify(selector)).toSorted(), times, translations];

  return identify({ guid: id, link: webLink(url, null), title, text, details });
}

/** Counts a good read that found the feed's alerts as they were. */
export function reviewAlerts(tx: Queryable, feed: AlertFeed): Promise<ReviewMark['dueAt']> {
  return reviewList(tx, listOf(feed), contextAt(feed.now));
}

/** Stores a snapshot's alerts as notices, with their events, in the caller's transaction. Answers when to review them. */
export async function recordAlerts(tx: Queryable, snapshot: AlertSnapshot): Promise<ReviewMark['dueAt']> {
  const { alerts, partial, deleted = [], firstRead, review, now } = snapshot;
  if (alerts.length > LIMITS.alerts)
    throw new InputError(`It holds over ${LIMITS.alerts} alerts, which is the limit.`);

  const list = listOf(snapshot);
  const entries = alerts.map((alert) => ({ alert, identity: identityOf(alert, now) }));
  const marked = deleted.map((guid) => identify({ guid, link: null, title: '', text: '' }));
  const known = await knownEntries(tx, list, [...entries.map((entry) => entry.identity), ...marked]);
  const { changed, gone } = changesIn(entries, known);

  // Alerts that share a link but not their words point at a general page, which stands for no one notice.
  const wordings = new Map(
    entries.map(({ identity }) => [`${identity.link} ${identity.title} ${identity.gist}`, identity]),
  );
  const ownLink = sole([...wordings.values()], (identity) => identity.link);

  // An alert has no date but its start, and a lone one is often published well after that.
  const newEntries = changed.filter((change) => !change.known).length;
  const isOld = ({ periods }: ServiceAlert) =>
    isBulk(newEntries) &&
    isOldEntry(firstStart(periods)?.getTime() ?? Infinity, {
      now,
      lastReadAt: now,
      newEntries,
      dateSlackMs: DAY,
    });

  const shown = changed.map(({ entry: { alert, identity }, known: old }): ShownEntry => ({
    id: old?.id ?? randomUUID(),
    identity,
    link: ownLink(identity),
    statement: statementOf(alert),
    page: null,
    reannounced: false,
    voice: firstRead || (!old && isOld(alert)) ? 'silent' : 'full',
  }));

  const deletedIds = new Set(marked.map(({ guid }) => guid));
  const isDeleted = ({ identity, missingSince }: (typeof known)[number]) =>
    deletedIds.has(identity.guid) && !missingSince;
  const left = [...new Set([...gone, ...known.filter(isDeleted)])].map((entry) => ({
    id: entry.id,
    dropped: !firstRead && (!partial || isDeleted(entry)),
  }));

  await recordChanges(tx, list, { shown, gone: left }, contextAt(now));

  return shown.length + left.length > 0 || isReviewDue(review, now)
    ? reviewAlerts(tx, snapshot)
    : review!.dueAt;
}

/** Ends the alerts whose leaving was held, because the operator has accepted it. */
export function acceptMissingAlerts(tx: Queryable, held: HeldChange, now: Date): Promise<void> {
  return acceptHeldList(tx, held, contextAt(now));
}

/** The alerts of a feed that its source no longer names expire in silence, unless another feed takes them up. */
export async function releaseAlerts(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  for (const orphans of groupBy(await orphanedEntries(tx, sourceIds), ({ feedId }) => feedId).values()) {
    const gone = orphans.map(({ id }) => ({ id, dropped: false }));

    await recordChanges(tx, listOf(orphans[0]!), { shown: [], gone }, contextAt(now));
    // With nothing missing any more, this lets go of whatever was held for the feed.
    await reviewAlerts(tx, { ...orphans[0]!, now });
  }
}
