import type { Queryable } from '@mannerly/db';
import { type Ride, rideNotices } from '../audience/rides.ts';
import type { Notice } from '../notice.ts';
import { hearing } from './audience.ts';
import { readNotices, shownTo } from './find.ts';
import { findOperators, withNetwork } from './operators.ts';

const MOST_NOTICES = 200;

export interface StopNotices {
  /** Active and planned, the most recently changed first. */
  notices: Notice[];
  ofRide(this: void, ride: Ride): Notice[];
}

/** What an operator's sources say that concerns one of its stops or stations. */
export async function findStopNotices(
  db: Queryable,
  { operator: name, stop, admin }: { operator: string; stop: string; admin: boolean },
  now: Date,
): Promise<StopNotices> {
  const [operator] = await withNetwork(db, await findOperators(db, { name, admin }), { stopIds: [stop] });
  if (!operator) return { notices: [], ofRide: () => [] };

  const where = { AND: [shownTo(admin, now), hearing([operator], { stop })] };
  const found = await readNotices(
    db,
    { where, status: 'current', orderBy: { updatedAt: 'desc' }, take: MOST_NOTICES },
    now,
  );
  const notices = found.map(({ notice }) => notice);

  return { notices, ofRide: rideNotices(operator, notices) };
}
