import { InputError, SECOND } from '@mannerly/platform';
import { counted } from '@mannerly/text';
import { hostOf } from '@mannerly/fetcher';
import {
  type Copies,
  type Platform,
  fetchOnce,
  revealSecrets,
  shownUrl,
  waitForLane,
} from '@mannerly/polling';
import {
  ARCHIVE_DOWNLOAD,
  SNAPSHOT_DOWNLOAD,
  type Snapshot,
  type TransitEntry,
  readSnapshot,
} from '@mannerly/transit';
import { type Preview, RECORDS_SHOWN } from './finding.ts';

const MOST_FEEDS = 5;

/** Only HEAD: an archive may be downloaded once a day, and that download is better spent on the import. */
async function probeSchedule(platform: Platform, written: string, headers: Record<string, string> = {}) {
  const { url, secrets } = revealSecrets(written, headers, platform.settings.env);
  const turn = await waitForLane(platform, hostOf(url), 'download');
  const options = { ...ARCHIVE_DOWNLOAD.limits, timeoutMs: 20 * SECOND, secrets, typedUrl: url.href };

  const answer = await turn.head(url, options).finally(() => turn.end());
  if ('problem' in answer) throw new InputError(`${shownUrl(written)}: ${answer.problem}`);

  const { lastModified } = answer.validators;

  return `The schedule answers${lastModified ? `, and last changed on ${lastModified}` : ''}. It may be downloaded only once a day, so it is read when the source is saved.`;
}

function recordsOf({ vehicles, updates, alerts }: Snapshot): Preview['records'] {
  return [
    ...vehicles.slice(0, RECORDS_SHOWN).map(({ vehicleId, trip, lat, lon }) => ({
      record: `vehicle ${vehicleId}`,
      route: trip?.routeId ?? null,
      says: lat === null ? null : `at ${lat.toFixed(5)}, ${lon?.toFixed(5)}`,
    })),
    ...updates.slice(0, RECORDS_SHOWN).map(({ trip, stops }) => ({
      record: `trip ${trip.tripId ?? ''}`,
      route: trip.routeId,
      says: `times for ${counted([...stops()].length, 'stop')}`,
    })),
    ...alerts.slice(0, RECORDS_SHOWN).map(({ id, header, informs }) => ({
      record: `alert ${id}`,
      route: informs[0]?.routeId ?? null,
      says: header[0]?.text ?? null,
    })),
  ];
}

export async function previewTransit(
  platform: Platform,
  entry: TransitEntry,
  copies: Copies,
): Promise<Preview> {
  const { schedule, realtime = [], headers } = entry;
  const preview: Preview = { facts: [], warnings: [], records: [] };

  if (schedule) preview.facts.push(await probeSchedule(platform, schedule, headers));
  else preview.warnings.push('Without a schedule, delays and punctuality cannot be measured.');

  for (const url of realtime.slice(0, MOST_FEEDS)) {
    const read = { ...SNAPSHOT_DOWNLOAD, url, headers, copies, kind: 'realtime' } as const;
    const snapshot = await fetchOnce(platform, read, ({ body }) => readSnapshot(body, { json: entry.json }));
    const { vehicles, updates, alerts } = snapshot;

    preview.facts.push(
      `${shownUrl(url)} holds ${counted(vehicles.length, 'vehicle')}, ${counted(updates.length, 'trip update')} and ${counted(alerts.length, 'alert')}.`,
    );
    preview.records.push(...recordsOf(snapshot).slice(0, Math.ceil(RECORDS_SHOWN / realtime.length)));
  }

  return preview;
}
