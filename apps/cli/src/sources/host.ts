import { InputError, SECOND } from '@mannerly/platform';
import {
  type HostConduct,
  LONGEST_DELAY_MS,
  type OwnerRequest,
  hostConduct,
  parseHost,
  pathPatterns,
  recordOwnerRequest,
} from '@mannerly/fetcher';
import { duration } from '@mannerly/sources';
import { parseSince } from '../exporting.ts';
import { print, say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

async function printConduct(conduct: HostConduct): Promise<void> {
  const { hours: _hours, ...summary } = conduct;
  const facts = Object.entries(summary).map(([fact, value]) => ({ fact, value }));

  await (process.stdout.isTTY
    ? print(facts, { columns: ['fact', 'value'] })
    : print([conduct], { columns: [] }));
}

export async function show(typed: string, since: string): Promise<void> {
  const host = parseHost(typed);
  const from = parseSince(since, new Date());

  await printConduct(await withPlatform(({ db }) => hostConduct(db, host, from)));
}

export async function record(typed: string, request: OwnerRequest): Promise<void> {
  const host = parseHost(typed);

  const conduct = await withPlatform(async ({ db, clock }) => {
    await recordOwnerRequest(db, host, request, clock.now());

    return hostConduct(db, host, parseSince('7d', clock.now()));
  });

  await printConduct(conduct);
  say(`Recorded for ${host}. Every worker obeys within 5 seconds.`);
  if (conduct.requests === 0)
    say(`No request has gone to ${host} in the last week, so check that it is spelt right.`);
}

export function slow(typed: string, delay: string): Promise<void> {
  const delayMs = /^\d+(\.\d+)?$/.test(delay) ? Math.round(Number(delay) * SECOND) : duration(delay);
  if (delayMs === null || delayMs > LONGEST_DELAY_MS) {
    throw new InputError(`"${delay}" is not a delay of up to a week. Write seconds, or 90s, 5m or 1h.`);
  }

  return record(typed, { action: 'slow', delayMs });
}

export function exclude(typed: string, written: string[], remove = false): Promise<void> {
  return record(typed, {
    action: remove ? 'include' : 'exclude',
    paths: pathPatterns(parseHost(typed), written),
  });
}
