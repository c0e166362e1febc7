import { type NewEvent, recordEvents, reviseHolding } from '@mannerly/alerts';
import type { Queryable } from '@mannerly/db';
import { HOUR, after } from '@mannerly/platform';
import { operatorOf } from '../audience/operator.ts';
import type { NoticeEvent } from '../life/life-cycle.ts';
import { pushTextOf } from '../life/push-text.ts';
import { type NoticeState, holdsUntil } from '../life/state.ts';
import { topicsFor } from './audience.ts';
import { readNotices } from './find.ts';
import { findOperators } from './operators.ts';

/** A phone that is off for longer gets nothing: by then the notice is stale, and the app shows what still applies. */
const PUSH_LIFE = 6 * HOUR;

const subjectOf = (noticeId: string) => `notice:${noticeId}`;

/** A notice can get another end with no event, as when it scrolls off its feed. A push that waits must know. */
export function reviseEnds(
  tx: Queryable,
  before: Map<string, NoticeState>,
  states: Map<string, NoticeState>,
  now: Date,
): Promise<void> {
  const ends = [...states].flatMap(([id, state]) => {
    const [was, until] = [holdsUntil(before.get(id) ?? state, now), holdsUntil(state, now)];

    return was?.getTime() === until?.getTime() ? [] : { subject: subjectOf(id), holdsUntil: until };
  });

  return reviseHolding(tx, ends);
}

/** Writes an event for each of these notices, as it is now stored. */
export async function announce(
  tx: Queryable,
  events: Map<string, NoticeEvent>,
  states: Map<string, NoticeState>,
  now: Date,
): Promise<void> {
  if (events.size === 0) return;

  const found = await readNotices(
    tx,
    { where: { id: { in: [...events.keys()] } }, orderBy: { publishedAt: 'asc' } },
    now,
  );
  // The source whose words are pushed comes first, since a device's allowance of pushes is counted for it.
  const affecting = found.map(({ notice }) => ({
    affects: notice.affects,
    modes: notice.modes,
    sourceIds: [notice, ...notice.alsoReportedBy].map(({ source }) => source),
  }));
  const topics = await topicsFor(tx, affecting);
  const dated = found.filter(({ notice }) => notice.periods.length > 0).map(({ notice }) => notice.source);
  const operators =
    dated.length > 0 ? await findOperators(tx, { sourceIds: [...new Set(dated)], admin: true }) : [];

  await recordEvents(
    tx,
    found.map(({ notice, restricted }, index): NewEvent => {
      const { action, silent, cause } = events.get(notice.id)!;
      const timeZone = operatorOf(operators, notice.source)?.timeZone ?? null;

      return {
        type: 'notice',
        action,
        silent,
        subject: subjectOf(notice.id),
        topics: topics[index]!,
        data: notice,
        push: pushTextOf(notice, { cause, timeZone, now }),
        expiresAt: after(now, PUSH_LIFE),
        holdsUntil: holdsUntil(states.get(notice.id)!, now),
        restricted,
        sourceIds: affecting[index]!.sourceIds,
      };
    }),
    now,
  );
}
