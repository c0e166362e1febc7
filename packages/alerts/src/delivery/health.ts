import { DAY, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import type { NewEvent } from '../event.ts';
import { recordEvents } from '../storage/outbox.ts';
import type { Result } from './claim.ts';

/** One device may be refused for reasons of its own. This many in a row, with none accepted, is the service's doing. */
const LOST_IN_A_ROW = 5;

const HEALTH_TITLES = {
  webhook: { failing: 'A webhook is switched off', recovered: 'A webhook is receiving again' },
  'push-service': {
    failing: 'Pushes are not getting through',
    recovered: 'Pushes are getting through again',
  },
};

export interface WebhookHealth {
  id: string;
  receiver: string;
  /** Null while it is on. */
  offReason: string | null;
}

function describeSwitchOff({ receiver, offReason }: WebhookHealth): string {
  return `The ${receiver} is switched off: it ${offReason}. Its events are kept; replay them in the console to switch it on.`;
}

function describeRefusals(receiver: string, problem: string): string {
  return `Pushes through ${receiver} are not getting through (${problem}). Check its settings and credentials, then send the failed ones again in the console. No subscriber is removed for this.`;
}

function switchedOffWebhooks(db: Queryable): Promise<WebhookHealth[]> {
  return db.prisma.subscription.findMany({
    where: { origin: { in: ['admin', 'file'] }, channel: 'webhook', offReason: { not: null } },
    select: { id: true, receiver: true, offReason: true },
    orderBy: { receiver: 'asc' },
  });
}

/** A sentence for each webhook that is switched off, and each push service that takes none of our pushes. */
export async function receiverProblems(db: Queryable): Promise<string[]> {
  const services = await db.prisma.receiver.findMany({
    where: { problem: { not: null } },
    orderBy: { name: 'asc' },
  });

  return [
    ...(await switchedOffWebhooks(db)).map(describeSwitchOff),
    ...services.map(({ name, problem }) => describeRefusals(name, problem!)),
  ];
}

/** The operator hears of a receiver's trouble, and of its end, as of a source that cannot be read. */
function healthEvent(
  { kind, id, name }: { kind: keyof typeof HEALTH_TITLES; id: string; name: string },
  problem: string | null,
  now: Date,
): NewEvent {
  const status = problem ? 'failing' : 'recovered';

  return {
    type: 'source-health',
    action: problem ? 'new' : 'ended',
    subject: `${kind}-health:${id}`,
    topics: [`${kind}:${id}`],
    data: { source: id, kind, name, status, problem, at: now, licence: null },
    push: {
      title: HEALTH_TITLES[kind][status],
      body: problem ?? 'It has recovered.',
      url: null,
      source: name,
      licence: null,
    },
    expiresAt: after(now, DAY),
    restricted: false,
    sourceIds: [],
  };
}

export function webhookHealthEvent(webhook: WebhookHealth, now: Date): NewEvent {
  const { id, receiver: name, offReason } = webhook;

  return healthEvent({ kind: 'webhook', id, name }, offReason && describeSwitchOff(webhook), now);
}

/** Stores a push service's problem, or that it has none, and tells the operator if that is a change. */
async function setProblem(tx: Queryable, name: string, problem: string | null, now: Date): Promise<void> {
  const { count } = await tx.prisma.receiver.updateMany({
    where: { name, problem: problem ? null : { not: null } },
    data: { problem },
  });
  const service = { kind: 'push-service', id: name, name } as const;

  if (count > 0)
    await recordEvents(tx, [healthEvent(service, problem && describeRefusals(name, problem), now)], now);
}

/** Follows whether a push service takes our pushes. `hadFailures`: some have failed since it last took one. */
export async function trackPushService(
  tx: Queryable,
  { name, hadFailures }: { name: string; hadFailures: boolean },
  results: Result[],
  now: Date,
): Promise<void> {
  if (results.some(({ outcome }) => outcome.kind === 'delivered')) {
    if (!hadFailures) return;

    await tx.prisma.receiver.update({ where: { name }, data: { failures: 0 } });

    return setProblem(tx, name, null, now);
  }

  // A summary's deliveries share one outcome, and count once.
  const failed = [
    ...new Set(results.filter(({ claim }) => !claim.offReason).map(({ outcome }) => outcome)),
  ].flatMap((outcome) =>
    outcome.kind === 'dead' || (outcome.kind === 'retried' && outcome.needsOperator) ? [outcome] : [],
  );
  if (failed.length === 0) return;

  const { failures } = await tx.prisma.receiver.upsert({
    where: { name },
    create: { name, failures: failed.length },
    update: { failures: { increment: failed.length } },
  });
  const cause = failed.find(({ needsOperator }) => needsOperator) ?? (failures >= LOST_IN_A_ROW && failed[0]);

  if (cause) await setProblem(tx, name, cause.problem, now);
}
