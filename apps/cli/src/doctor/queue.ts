import { unattendedLanes } from '@mannerly/fetcher';
import { MINUTE, after } from '@mannerly/platform';
import type { Platform } from '@mannerly/polling';
import { fleetQueues, unlessSilent } from '@mannerly/server/queues';
import { type Finding, findingsOf } from './finding.ts';

/** A running system takes up what is due within seconds. */
const OVERDUE_MS = 2 * MINUTE;

const { ok, warning, failed } = findingsOf('queue');

async function pausedQueues(platform: Platform): Promise<string[]> {
  const queues = fleetQueues(platform);
  const paused = await Promise.all(queues.map((queue) => queue.isPaused()));

  return queues.filter((_, index) => paused[index]).map(({ name }) => name);
}

export async function checkQueue(platform: Platform): Promise<Finding[]> {
  const { db, clock, queues, settings } = platform;
  const answer = await unlessSilent(Promise.all([pausedQueues(platform), queues.evictionPolicy()]));

  if (!answer) {
    return [
      settings.redisUrl
        ? failed('Redis does not answer.', 'Start it, and check the host, port and password in REDIS_URL.')
        : failed(
            'The queue in the database does not answer.',
            "Let the database's user create a schema there, or set REDIS_URL.",
          ),
    ];
  }

  const [paused, eviction] = answer.value;
  const findings = paused.map((name) =>
    warning(`${name} is paused.`, 'Resume it on Bull Board, at /queues.'),
  );

  if (eviction && eviction !== 'noeviction') {
    findings.push(
      warning(`Redis may drop jobs: its policy is ${eviction}.`, 'Set its maxmemory-policy to noeviction.'),
    );
  }

  const overdue = await unattendedLanes(db, after(clock.now(), -OVERDUE_MS));
  if (overdue.length > 0) {
    const kinds = [...new Set(overdue.map(({ kind }) => kind))].toSorted().join(', ');

    findings.push(
      warning(
        `Work has been due for over ${OVERDUE_MS / MINUTE} minutes: ${kinds}.`,
        'Run `mannerly start`, or the scheduler and each worker. If they are running, add workers.',
      ),
    );
  }

  return findings.length > 0 ? findings : [ok('It answers, and no work is overdue.')];
}
