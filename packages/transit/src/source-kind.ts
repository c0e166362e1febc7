import { SECOND } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { releaseAlerts, separateByLicence } from '@mannerly/notices';
import { type Source, shownUrl } from '@mannerly/polling';
import type { SourceKind, StatusDetails } from '@mannerly/sources';
import { type TransitEntry, transitEntry } from './entry.ts';
import { type FeedState, dataAge } from './polling/feed-health.ts';
import type { ScheduleSummary } from './schedule/schedule.ts';
import { isoDate, serviceClock } from './schedule/service-day.ts';
import { eraseTransit } from './storage/erase.ts';
import { type About, currentSchedules } from './storage/schedules.ts';

interface Stored {
  id: string;
  hasScheduleUrl: boolean;
  about: About | null;
  summary: ScheduleSummary | null;
  importedAt: Date | null;
  problem: string | null;
  feeds: { url: string; state: FeedState }[] | null;
}

const NO_SCHEDULE =
  'it has no schedule, so no delays or disruptions are measured; set `schedule`, or run `mannerly import-schedule`';

/** What `status` says of each realtime feed, under `details.realtime`. */
export type RealtimeHealth = ReturnType<typeof healthOf>;

function healthOf(url: string, state: FeedState, now: number) {
  return {
    url: shownUrl(url),
    periodSeconds: state.cadence.period,
    dataAgeSeconds: dataAge(state, now),
    matchedShare: state.matched,
    ...state.counts,
  };
}

function detailsOf(stored: Stored, now: number): StatusDetails {
  const { hasScheduleUrl, about, summary, importedAt, problem, feeds } = stored;
  const realtime = (feeds ?? []).map(({ url, state }) => healthOf(url, state, now));
  const shares = realtime.flatMap(({ matchedShare }) => matchedShare ?? []);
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
      schedule: about && {
        startsOn: isoDate(about.startsOn),
        endsOn: isoDate(about.endsOn),
        importedAt,
        ...summary,
      },
      realtime,
    },
  };
}

async function status(db: Queryable, sources: Source<TransitEntry>[], now: Date) {
  const stored = await db.query<Stored>(sql`
    SELECT source.id, config->>'schedule' IS NOT NULL AS has_schedule_url, about, summary, imported_at, problem,
      (SELECT json_agg(json_build_object('url', url, 'state', state - 'heldAlerts' - 'firstAlerts') ORDER BY id) FROM feeds
       WHERE source_id = source.id AND role = 'realtime' AND active AND jsonb_typeof(state) = 'object') AS feeds
    FROM sources AS source
    LEFT JOIN ${currentSchedules(now)} AS schedule ON schedule.source_id = source.id
    LEFT JOIN schedule_archives AS archive ON archive.source_id = source.id
    WHERE source.id = ANY(${sources.map(({ id }) => id)})`);

  return new Map(stored.map((row) => [row.id, detailsOf(row, now.getTime() / SECOND)]));
}

export const transitKind: SourceKind<TransitEntry> = {
  kind: 'transit',
  section: 'transit',
  entry: transitEntry,
  erase: eraseTransit,
  relicensed: separateByLicence,
  status,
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
