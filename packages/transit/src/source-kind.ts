import { SECOND } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { releaseAlerts, separateByLicence } from '@mannerly/notices';
import { type HeldChange, type Source, shownUrl } from '@mannerly/polling';
import type { SourceKind, StatusDetails } from '@mannerly/sources';
import { type TransitEntry, transitEntry } from './entry.ts';
import { acceptHeldAlerts } from './polling/feed-alerts.ts';
import { type FeedState, dataAge } from './polling/feed-health.ts';
import { TRIPS_ASPECT } from './polling/held-trips.ts';
import { SCHEDULE_ASPECT } from './polling/import-archive.ts';
import type { ScheduleSummary } from './schedule/schedule.ts';
import { isoDate, serviceClock } from './schedule/service-day.ts';
import { currentVersion } from './schedule/versions.ts';
import { reopenHeldArchive } from './storage/archives.ts';
import { eraseTransit } from './storage/erase.ts';
import { type About, READY_VERSIONS } from './storage/schedules.ts';

interface Stored {
  hasScheduleUrl: boolean;
  about?: About;
  summary?: ScheduleSummary;
  importedAt?: Date;
  problem?: string | null;
  feeds: { url: string; state: FeedState }[];
}

const NO_SCHEDULE =
  'it has no schedule, so no delays or disruptions are measured; give its address or import a file (set `schedule`, or run `mannerly import-schedule`)';

/** What `status` says of each realtime feed, under `details.realtime`. */
export type RealtimeHealth = ReturnType<typeof healthOf>;

function healthOf(url: string, state: FeedState, now: number) {
  return {
    url: shownUrl(url),
    periodSeconds: state.cadence.period,
    dataAgeSeconds: dataAge(state, now),
    matchedShare: state.matched,
    assignedShare: state.assigned ?? null,
    predictions: state.scores ?? null,
    ...state.counts,
  };
}

function detailsOf(stored: Stored, now: number): StatusDetails {
  const { hasScheduleUrl, about, summary, importedAt, problem, feeds } = stored;
  const realtime = feeds.map(({ url, state }) => healthOf(url, state, now));
  const shares = realtime
    .flatMap(({ matchedShare, assignedShare }) => [matchedShare, assignedShare])
    .filter((share) => share !== null);
  const periods = realtime.flatMap(({ periodSeconds }) => periodSeconds ?? []);

  const hasEnded = about && about.endsOn < serviceClock(about.timeZone).dayAt(now);
  const trouble = problem
    ? `the last archive was not imported: ${problem}`
    : hasEnded && `the schedule ended on ${isoDate(about.endsOn)}`;
  const lacksSchedule =
    !about && !hasScheduleUrl && realtime.some((feed) => feed.vehicles + feed.updates > 0);

  return {
    ...(lacksSchedule && { warning: NO_SCHEDULE, coverage: null }),
    ...(trouble && (about ? { warning: trouble } : { stuck: trouble })),
    ...(shares.length > 0 && { coverage: Math.min(...shares) }),
    ...(periods.length > 0 && { cycleSeconds: Math.min(...periods) }),
    details: {
      schedule: about
        ? {
            startsOn: isoDate(about.startsOn),
            endsOn: isoDate(about.endsOn),
            importedAt,
            ...summary,
          }
        : null,
      realtime,
    },
  };
}

async function status(db: Queryable, sources: Source<TransitEntry>[], now: Date) {
  const rows = await db.prisma.source.findMany({
    where: { id: { in: sources.map(({ id }) => id) } },
    select: {
      id: true,
      config: true,
      scheduleArchive: { select: { problem: true } },
      schedules: {
        ...READY_VERSIONS,
        select: { startsAt: true, importedAt: true, about: true, summary: true },
      },
      feeds: {
        where: { role: 'realtime', active: true },
        select: { url: true, state: true },
        orderBy: { id: 'asc' },
      },
    },
  });

  return new Map(
    rows.map(({ id, config, scheduleArchive, schedules, feeds }) => {
      const stored = {
        ...currentVersion(schedules, now),
        hasScheduleUrl: (config as TransitEntry).schedule !== undefined,
        problem: scheduleArchive?.problem,
        feeds: feeds.filter(({ state }) => state !== null),
      };

      return [id, detailsOf(stored as unknown as Stored, now.getTime() / SECOND)];
    }),
  );
}

/** Accepted trips need nothing stored here: the feed's next poll finds that they are no longer held. */
async function acceptHeld(
  tx: Queryable,
  source: Source<TransitEntry>,
  held: HeldChange,
  now: Date,
): Promise<void> {
  if (held.aspect === SCHEDULE_ASPECT)
    await reopenHeldArchive(tx, source.id, held.aspect, { accepted: true });
  else if (!held.aspect.startsWith(TRIPS_ASPECT)) await acceptHeldAlerts(tx, source, held, now);
}

export const transitKind: SourceKind<TransitEntry> = {
  kind: 'transit',
  section: 'transit',
  entry: transitEntry,
  erase: eraseTransit,
  relicensed: separateByLicence,
  status,
  acceptHeld,
  saved: (tx, changes, now) =>
    releaseAlerts(
      tx,
      changes.map(({ source }) => source.id),
      now,
    ),

  describe: ({ operator, schedule, realtime = [] }) => ({
    name: operator,
    url: schedule ?? realtime[0]!,
    roles: ['schedule', 'realtime'],
    feeds: [
      ...(schedule ? [{ role: 'schedule', url: schedule, kind: 'download' as const }] : []),
      ...realtime.map((url) => ({ role: 'realtime', url, kind: 'realtime' as const })),
    ],
  }),
};
