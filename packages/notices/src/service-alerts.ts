import { randomUUID } from 'node:crypto';
import { DAY, InputError, groupBy } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { changesIn } from './life/changes.ts';
import { identify, sole } from './life/identity.ts';
import { LIMITS } from './limits.ts';
import { interpreter } from './meaning/wording.ts';
import type { Mode, Statement, Wording } from './notice.ts';
import { type Report, recordFindings } from './storage/record.ts';
import { knownSightings } from './storage/sightings.ts';
import { NO_FOOTERS } from './text/footers.ts';
import { webLink } from './text/links.ts';
import { htmlOfText } from './text/sanitise.ts';

/** A GTFS Realtime alert. Its title and text are plain text, in the feed's main language. */
export interface ServiceAlert {
  id: string;
  url: string | null;
  title: string;
  text: string;
  /** By the names that riders know. */
  lines: string[];
  stops: string[];
  modes: Mode[];
  periods: { start: Date | null; end: Date | null }[];
  translations: Wording['translations'];
}

export interface AlertSnapshot {
  feedId: number;
  sourceId: string;
  /** All that the feed holds: an alert that is missing has ended. */
  alerts: ServiceAlert[];
  /** Part of the snapshot could not be read, so an alert that is missing may not have ended. */
  partial?: boolean;
  /** Pushes nothing. */
  firstRead: boolean;
  now: Date;
}

const interpret = interpreter();

const circumstancesAt = (now: Date) => ({ now, expireAfter: DAY, footers: NO_FOOTERS });

function statementOf({
  url,
  title,
  text,
  lines,
  stops,
  modes,
  periods,
  translations,
}: ServiceAlert): Statement {
  const read = interpret({
    link: webLink(url, null),
    titleHtml: htmlOfText(title),
    summaryHtml: '',
    html: htmlOfText(text),
  });

  return {
    ...read,
    // The feed's own list is better than any reading of its words.
    ...(lines.length + stops.length > 0 && { lines: [...new Set(lines)], stops: [...new Set(stops)] }),
    ...(modes.length > 0 && { modes: [...new Set(modes)] }),
    periods: periods.map(({ start, end }) => ({
      start: start?.toJSON() ?? null,
      end: end?.toJSON() ?? null,
    })),
    translations,
  };
}

function identityOf({ id, url, title, text, lines, stops, periods, translations }: ServiceAlert, now: Date) {
  // Many feeds start every period at the time of the snapshot, so a start in the past is no change.
  const times = periods.map(({ start, end }) => [start && start > now ? start : null, end]);
  const details = [lines.toSorted(), stops.toSorted(), times, translations];

  return identify({ guid: id, link: webLink(url, null), title, text, details });
}

/** Records a snapshot's alerts as sightings of notices, with their events, in the caller's transaction. */
export async function recordAlerts(tx: Queryable, snapshot: AlertSnapshot): Promise<void> {
  const { feedId, sourceId, alerts, partial, firstRead, now } = snapshot;
  if (alerts.length > LIMITS.alerts)
    throw new InputError(`It holds over ${LIMITS.alerts} alerts, which is the limit.`);

  const list = { kind: 'alert', sourceId, feedId } as const;
  const entries = alerts.map((alert) => ({ alert, identity: identityOf(alert, now) }));
  const known = await knownSightings(
    tx,
    list,
    entries.map((entry) => entry.identity),
  );
  const { changed, gone } = changesIn(entries, known);

  // Alerts that share a link but not their words point at a general page, which stands for no one notice.
  const wordings = new Map(
    entries.map(({ identity }) => [`${identity.link} ${identity.title} ${identity.gist}`, identity]),
  );
  const ownLink = sole([...wordings.values()], (identity) => identity.link);

  const reports = changed.map(({ entry: { alert, identity }, known: sighting }): Report => ({
    id: sighting?.id ?? randomUUID(),
    identity,
    link: ownLink(identity),
    statement: statementOf(alert),
    page: null,
    reannounced: false,
    voice: firstRead ? 'silent' : 'full',
  }));

  await recordFindings(
    tx,
    list,
    { reports, gone: gone.map(({ id }) => ({ id, dropped: !firstRead && !partial })) },
    circumstancesAt(now),
  );
}

/** The alerts of a feed that its source no longer names expire in silence, unless another feed takes them up. */
export async function releaseAlerts(tx: Queryable, sourceIds: string[], now: Date): Promise<void> {
  const orphans = await tx.query<{ id: string; sourceId: string; feedId: number }>(sql`
    SELECT seen.id, seen.source_id, feed_id FROM notice_sightings seen JOIN feeds ON feeds.id = feed_id
    WHERE seen.source_id = ANY (${sourceIds}) AND listed AND NOT active`);

  for (const [feedId, ofFeed] of groupBy(orphans, (orphan) => orphan.feedId)) {
    const gone = ofFeed.map(({ id }) => ({ id, dropped: false }));

    await recordFindings(
      tx,
      { kind: 'alert', sourceId: ofFeed[0]!.sourceId, feedId },
      { reports: [], gone },
      circumstancesAt(now),
    );
  }
}
