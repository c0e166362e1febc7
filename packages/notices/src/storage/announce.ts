import { type EventAction, type NewEvent, type PushText, recordEvents } from '@mannerly/alerts';
import { HOUR, after } from '@mannerly/platform';
import { type Queryable, sql } from '@mannerly/db';
import { saysEnded } from '../meaning/ending.ts';
import type { Notice } from '../notice.ts';
import { currentText, paragraphsOf } from '../text/paragraphs.ts';
import { riderTopics } from './audience.ts';
import { findNotices } from './find.ts';

/** A phone that is off for longer gets nothing: by then the notice is stale, and the app shows what still applies. */
const PUSH_LIFE = 6 * HOUR;

const OVER_MARK = '✅';

/** Nothing that is struck out, since a phone cannot show that it is. */
function pushOf({ headline, summary, html, status, url, operator, licence }: Notice): PushText {
  const text = currentText(paragraphsOf(html));
  const credit = { url, source: operator, licence };

  // A notice that ended by leaving its list still reads as trouble, so its words alone would be a false alarm.
  if (status === 'ended' && !saysEnded({ headlines: [headline], summary: summary ?? '', text })) {
    return { title: `${OVER_MARK} ${headline}`, body: `${operator} no longer lists this notice.`, ...credit };
  }

  const body = [text, summary].find((words) => words && words !== headline) ?? '';

  return { title: headline || operator, body, ...credit };
}

/** Writes an event for each of these notices, as it is now stored. */
export async function announce(tx: Queryable, actions: Map<string, EventAction>, now: Date): Promise<void> {
  if (actions.size === 0) return;

  const notices = await findNotices(
    tx,
    { ids: [...actions.keys()], admin: true },
    { limit: actions.size },
    now,
  );
  const reportersOf = (notice: Notice) => [notice, ...notice.alsoReportedBy].map(({ source }) => source);

  const sourceIds = [...new Set(notices.flatMap(reportersOf))];
  const topicsOf = await riderTopics(tx, sourceIds);
  const restricted = await tx.query<{ id: string }>(
    sql`SELECT id FROM sources WHERE id = ANY (${sourceIds}) AND restricted`,
  );

  const events = notices
    .toSorted((one, other) => one.publishedAt.getTime() - other.publishedAt.getTime())
    .map((notice): NewEvent => {
      const reporters = reportersOf(notice);

      return {
        type: 'notice',
        action: actions.get(notice.id)!,
        subject: `notice:${notice.id}`,
        topics: topicsOf({ ...notice, sourceIds: reporters }),
        data: notice,
        push: pushOf(notice),
        expiresAt: after(now, PUSH_LIFE),
        restricted: restricted.some(({ id }) => reporters.includes(id)),
        sourceIds: reporters,
      };
    });

  await recordEvents(tx, events, now);
}
