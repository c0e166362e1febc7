import { DAY, after } from '@mannerly/platform';
import { type Db, raw, sql } from '@mannerly/db';
import { fileBody } from '@mannerly/net';
import { streetSchedule, streetSpot, zipFiles } from '@mannerly/simweb';
import { importSchedule } from '@mannerly/transit';
import { packTracking } from '../../../packages/transit/src/storage/packed-tracking.ts';
import { pack } from '../../../packages/transit/src/storage/packed.ts';
import { changeMark, summariseNextSource } from '../../../packages/transit/src/storage/summaries.ts';
import { chance, good } from '../made-up-goods.ts';
import { STOPS_PER_LINE, type Size, each } from './size.ts';

/** Parallel streets. Each line runs along its own, and ends at the last stop of the first. */
export function scheduleOf({ lines, tripsPerLine }: Size): Buffer {
  const rows = (count: number, row: (line: number, n: number) => string) =>
    each(lines, (line) => each(count, (n) => `${row(line, n)}\n`).join('')).join('');
  const spot = (east: number, line: number) => Object.values(streetSpot(east, 300 * line)).join();
  const stopId = (line: number, at: number) => `S${at === STOPS_PER_LINE - 1 ? 0 : line}-${at}`;
  const time = (minutes: number) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:00`;

  return zipFiles(
    streetSchedule({
      'routes.txt': rows(1, (line) => `L${line},city,${line + 10},3`),
      'stops.txt': rows(
        STOPS_PER_LINE,
        (line, at) =>
          `S${line}-${at},${good(line * 100 + at)
            .words.slice(0, 2)
            .join(' ')},${spot(500 * at, line)}`,
      ),
      'shapes.txt': `shape_id,shape_pt_sequence,shape_pt_lat,shape_pt_lon\n${rows(240, (line, at) => `L${line},${at},${spot(50 * at, line)}`)}`,
      'trips.txt': rows(tripsPerLine, (line, trip) => `L${line},daily,T${line}-${trip},0,L${line}`),
      'stop_times.txt': rows(tripsPerLine * STOPS_PER_LINE, (line, n) => {
        const [trip, at] = [Math.floor(n / STOPS_PER_LINE), n % STOPS_PER_LINE];
        const due = time(360 + 10 * trip + at);

        return `T${line}-${trip},${due},${due},${stopId(line, at)},${at + 1}`;
      }),
    }),
  );
}

/** The other operators run the first tenth of the same network. */
async function copyNetwork(db: Db, { lines }: Size): Promise<void> {
  const routeIds = each(Math.ceil(lines / 10), (line) => `L${line}`);

  await db.query(sql`
    WITH copies AS (
      INSERT INTO schedules (source_id, ready, imported_at, starts_at, about, summary)
      SELECT sources.id, ready, imported_at, starts_at, about, summary
      FROM schedules, sources WHERE kind = 'transit' AND sources.id <> source_id RETURNING id
    ), routes AS (
      INSERT INTO schedule_routes
      SELECT id, route_id, name, long_name, mode, color, directions FROM copies, schedule_routes WHERE route_id = ANY(${routeIds})
    )
    INSERT INTO schedule_stops
    SELECT id, stop_id, name, search_name, lat, lon, parent_id, route_ids FROM copies, schedule_stops WHERE route_ids && ${routeIds}`);
}

async function placeVehicles(db: Db, { operators, lines, vehicles }: Size): Promise<void> {
  // Seen an hour from now, so that none is too old to show when its turn comes to be timed.
  const at = Math.floor(Date.now() / 1000) + 3600;
  const noRuns = {
    runs: new Map(),
    watch: null,
    liveAt: at,
    watchedSince: at,
    rollCallAt: at,
    whereabouts: 0,
  };

  for (let operator = 0; operator < operators; operator++) {
    const share = operator === 0 ? 1 : 0.1;
    const sightings = each(Math.ceil(vehicles * share), (n) => {
      const line = n % Math.ceil(lines * share);
      const { latitude: lat, longitude: lon } = streetSpot(12_000 * chance(n, operator), 300 * line);
      const trip = { routeId: `L${line}`, tripId: `T${line}-${n % 10}`, headsign: 'Centre' };

      return { id: `bus-${n}`, ...trip, lat, lon, bearing: 90, delaySeconds: n % 400, at };
    });

    await db.query(sql`
      INSERT INTO realtime_states (feed_id, tracking, vehicles, live_at)
      SELECT id, ${packTracking(noRuns)}, ${pack(sightings)}, now()
      FROM feeds WHERE source_id = ${`buses-${operator}`} AND role = 'realtime'`);
  }
}

/** Every call of every trip of the first operator, over the last seven hours or so, with its summaries. */
async function recordArrivals(db: Db, { lines, tripsPerLine }: Size): Promise<void> {
  const now = new Date();
  const day = now.toISOString().slice(0, 10);

  await db.query(
    raw(`CREATE TABLE arrivals_${day.replaceAll('-', '')} PARTITION OF arrivals FOR VALUES IN ('${day}')`),
  );
  await db.query(sql`
    INSERT INTO arrivals (source_id, service_date, trip_id, instance, stop_sequence, route_id, direction, stop_id,
                          scheduled_at, arrived_at, departed_at, observed_at, watched_since, basis)
    SELECT 'buses-0', ${day}, 'T' || line || '-' || trip, 0, at + 1, 'L' || line, 0, 'S' || line || '-' || at,
           due, seen, seen, seen, ${after(now, -DAY)}, 'position'
    FROM generate_series(0, ${tripsPerLine - 1}) AS trip, generate_series(0, ${STOPS_PER_LINE - 1}) AS at,
         generate_series(0, ${lines - 1}) AS line,
         LATERAL (SELECT ${now}::timestamptz - (10 * (${tripsPerLine} - trip) + 30 - at) * interval '1 minute' AS due) AS planned,
         LATERAL (SELECT due + (line * 31 + trip * 17) % 400 * interval '1 second' AS seen) AS observed`);
  await db.query(sql`
    INSERT INTO trip_outcomes
    SELECT source_id, service_date, trip_id, instance, route_id, scheduled_at, 'seen' FROM arrivals WHERE stop_sequence = 1`);
  await db.query(sql`
    INSERT INTO disruptions (feed_id, source_id, route_id, line, kind, facts, stop_ids, status, started_at, ended_at)
    SELECT 0, source_id, route_id, route_id, 'late', '{"count": 3, "minutes": 12, "place": null}', '{}', 'ended', starts_at, now()
    FROM trip_outcomes`);

  await db.query(changeMark('buses-0', after(now, -DAY).getTime() / 1000, now));
  await summariseNextSource(db, now);
}

export async function seedTransit(db: Db, size: Size, archive: string): Promise<void> {
  const body = await fileBody(archive);
  await importSchedule(db, { sourceId: 'buses-0', body, options: {} }, new Date()).finally(() =>
    body.close(),
  );

  await copyNetwork(db, size);
  await placeVehicles(db, size);
  await recordArrivals(db, size);
}
