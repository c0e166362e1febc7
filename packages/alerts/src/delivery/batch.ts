import { randomUUID } from 'node:crypto';
import type { Db, Queryable } from '@mannerly/db';
import { after, groupBy } from '@mannerly/platform';
import type { Channel } from '../channels/channel.ts';
import {
  type DeviceAndSource,
  claimDue,
  claimFromSources,
  saveRecentPushes,
  withPushOnItsWay,
} from '../storage/claims.ts';
import { lockReceiver } from '../storage/keep-to-indexes.ts';
import { type Claim, type Lease, type Outcome, type Result, SEND_WITHIN_MS, type Sending } from './claim.ts';
import { LIMIT_WINDOW_MS, allot } from './device-limit.ts';
import { hoursKeeper } from './hours.ts';
import { allowedRequests } from './pace.ts';
import { summaryOf } from './summary.ts';

export interface Batch {
  sendings: Sending[];
  /** Deliveries that need no request now, and why. */
  unsent: Result[];
}

const HELD = 'held: this device has had five pushes from this source in ten minutes';

function reasonNotToSend(claim: Claim, toDevice: boolean, now: Date): Outcome | null {
  if (toDevice && claim.hasNewer) return { kind: 'replaced' };
  if (toDevice && claim.event.expiresAt <= now) return { kind: 'expired' };
  if (toDevice && claim.event.withheld) return { kind: 'withheld' };
  if (claim.offReason) return { kind: 'dead', problem: `switched off: it ${claim.offReason}` };
  if (claim.pausedUntil && claim.pausedUntil > now)
    return { kind: 'postponed', dueAt: claim.pausedUntil, problem: 'the receiver asked for a pause' };

  return null;
}

function deviceAndSource({ subscriptionId, event }: Claim): DeviceAndSource {
  return { subscriptionId, source: event.push.source };
}

const keyOf = ({ subscriptionId, source }: DeviceAndSource) => subscriptionId + source;

const alone = (claim: Claim): Sending => ({ claims: [claim], event: claim.event });

/** Decides what becomes of each claim. It also gives what to remember for each device's limit. */
function plan(claims: Claim[], toDevice: boolean, now: Date, withOneOnItsWay = new Set<string>()) {
  const batch: Batch = { sendings: [], unsent: [] };
  const limited: Claim[] = [];
  const keepToHours = hoursKeeper(now);

  for (const each of claims) {
    const { claim, outcome: untimely } = each.hasNewer ? { claim: each } : keepToHours(each);
    const outcome = untimely ?? reasonNotToSend(claim, toDevice, now);

    if (outcome) batch.unsent.push({ claim, outcome });
    else if (toDevice && claim.event.type !== 'test') limited.push(claim);
    else batch.sendings.push(alone(claim));
  }

  const groups = groupBy(limited, (claim) => keyOf(deviceAndSource(claim)));
  const counted = [...groups].map(([key, group]) => {
    const { single, summary, held, heldUntil, recentPushes } = allot(group, now, withOneOnItsWay.has(key));
    const outcome = { kind: 'postponed', dueAt: heldUntil, problem: HELD } as const;

    batch.sendings.push(...single.map(alone));
    batch.unsent.push(...held.map((claim) => ({ claim, outcome })));

    if (summary) {
      const events = summary.claims.map(({ event }) => event);
      batch.sendings.push({
        claims: summary.claims,
        event: summaryOf(summary.id, events, group[0]!.language),
      });
    }

    return { ...deviceAndSource(group[0]!), recentPushes, isSummedUp: summary !== null };
  });

  return { batch, counted };
}

async function planAndCount(tx: Queryable, claims: Claim[], toDevice: boolean, lease: Lease, now: Date) {
  let { batch, counted } = plan(claims, toDevice, now);

  const summed = counted.filter(({ isSummedUp }) => isSummedUp);
  if (summed.length > 0) {
    const waiting = new Set((await withPushOnItsWay(tx, summed)).map(keyOf));
    // A summary covers all that waits from its source, and not only what happened to be in this batch.
    const ready = summed.filter((each) => !waiting.has(keyOf(each)));
    const others = await claimFromSources(tx, ready, lease);

    ({ batch, counted } = plan([...claims, ...others], toDevice, now, waiting));
  }
  if (counted.length > 0) await saveRecentPushes(tx, counted, after(now, LIMIT_WINDOW_MS));

  return batch;
}

/**
 * Leases a receiver's next deliveries, for about `most` requests. Workers take turns at it, and what they will send is
 * counted before it is sent, so the devices' limits and the receiver's pace hold across workers and crashes.
 */
export function takeBatch(
  db: Db,
  receiver: string,
  { toDevice, pace }: Pick<Channel<unknown>, 'toDevice' | 'pace'>,
  most: number,
  now: Date,
): Promise<Batch> {
  const lease = { leaseToken: randomUUID(), deadline: performance.now() + SEND_WITHIN_MS };

  return db.transaction(async (tx) => {
    await lockReceiver(tx, receiver);

    const allowed = pace && (await allowedRequests(tx, receiver, pace, now));
    const claims = await claimDue(tx, receiver, Math.min(most, allowed?.count ?? most), lease, now);
    const batch = await planAndCount(tx, claims, toDevice, lease, now);
    if (batch.sendings.length > 0) await allowed?.spend(batch.sendings.length);

    return batch;
  });
}
