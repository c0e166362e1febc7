import { receiverProblems } from '@mannerly/alerts';
import { InputError } from '@mannerly/platform';
import { SOURCE_KINDS } from '@mannerly/bots';
import { type SourceStatus, sourceStatuses } from '@mannerly/sources';
import type { RealtimeHealth } from '@mannerly/transit';
import { print, say } from '../output.ts';
import { withPlatform } from '../with-platform.ts';

function span(seconds: number): string {
  if (seconds < 120) return `${Math.round(seconds)} s`;

  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

function percent(share: number | null): string | null {
  return share === null ? null : `${Math.floor(share * 100)}%`;
}

function forPeople(source: SourceStatus) {
  const { id, state, lastResult, nextVisitAt, coverage, cycleSeconds, stuck, warning } = source;
  const wait = nextVisitAt && (nextVisitAt.getTime() - Date.now()) / 1000;

  return {
    id,
    state,
    'last result': lastResult,
    'next visit': wait === null ? null : wait > 0 ? `in ${span(wait)}` : 'now',
    coverage: percent(coverage),
    cycle: cycleSeconds === null ? null : span(cycleSeconds),
    note: stuck ?? warning,
  };
}

function realtimeFeedsOf({ id, details }: SourceStatus) {
  return ((details.realtime ?? []) as RealtimeHealth[]).map((feed) => ({
    id,
    'realtime feed': feed.url,
    period: feed.periodSeconds === null ? null : span(feed.periodSeconds),
    'age of data': span(feed.dataAgeSeconds),
    'trips matched': percent(feed.matchedShare),
  }));
}

async function printTables(sources: SourceStatus[]): Promise<void> {
  await print(sources.map(forPeople), {
    columns: ['id', 'state', 'last result', 'next visit', 'coverage', 'cycle', 'note'],
  });
  await print(sources.flatMap(realtimeFeedsOf), {
    columns: ['id', 'realtime feed', 'period', 'age of data', 'trips matched'],
  });

  const held = sources.flatMap(({ id, held }) => held.map((change) => ({ id, ...change })));
  await print(held, { columns: ['id', 'aspect', 'reason', 'heldSince', 'refused'] });
  if (held.some((change) => !change.refused))
    say('Later reads will settle what is held. To decide now: `mannerly held accept|refuse ID [ASPECT]`.');
}

export async function status(ids: string[]): Promise<void> {
  const [sources, problems] = await withPlatform(({ db, clock }) =>
    Promise.all([
      sourceStatuses(db, { kinds: SOURCE_KINDS, ids: ids.length > 0 ? ids : undefined, now: clock.now() }),
      receiverProblems(db),
    ]),
  );
  const unknown = ids.find((id) => !sources.some((source) => source.id === id));
  if (unknown) throw new InputError(`There is no source "${unknown}".`);
  if (sources.length === 0)
    say('There are no sources yet. Add one with `mannerly crawl URL` or `mannerly apply sources.yaml`.');

  await (process.stdout.isTTY ? printTables(sources) : print(sources, { columns: [] }));

  for (const problem of problems) say(problem);
}
