import type { Queryable } from '@mannerly/db';
import { groupBy } from '@mannerly/platform';
import { type Context, type EntryChange, type NoticeEvent, advance, open } from '../life/life-cycle.ts';
import type { NoticeState } from '../life/state.ts';
import { announce, reviseEnds } from './events.ts';
import { type List, type ListEntry, entriesOf, saveEntries } from './list-entries.ts';
import { lockNotices, saveNotices } from './notices.ts';

/** Locks some notices, takes one list's changes to them in memory, and then saves them with one event for each notice. */
export async function openBatch(tx: Queryable, list: List, noticeIds: string[], context: Context) {
  const ids = [...new Set(noticeIds)];
  const stored = await lockNotices(tx, ids);
  const all = await entriesOf(tx, ids, list.sourceId);
  const byId = new Map(all.map((entry) => [entry.id, entry]));
  const byNotice = groupBy(all, (entry) => entry.noticeId);

  const notices = new Map<string, NoticeState>();
  const entries = new Map<string, ListEntry>();
  const events = new Map<string, NoticeEvent>();

  /** Stores an entry whose notice stays as it is. */
  function keep(entry: ListEntry): ListEntry[] {
    const others = (byNotice.get(entry.noticeId) ?? []).filter(({ id }) => id !== entry.id);

    byId.set(entry.id, entry);
    byNotice.set(entry.noticeId, [entry, ...others]);
    entries.set(entry.id, entry);

    return others;
  }

  return {
    entry: (id: string) => byId.get(id),
    keep,

    apply(account: ListEntry, change: EntryChange): void {
      const id = account.noticeId;
      const others = keep(account);
      const was = notices.get(id) ?? stored.get(id);
      const { notice, event } =
        !was && change.type === 'shown'
          ? open(account, change, context)
          : advance(was!, { account, others, change }, context);

      notices.set(id, notice);
      if (event && (event.action === 'ended' || !events.has(id))) events.set(id, event);
    },

    async save(): Promise<void> {
      await saveNotices(tx, notices);
      await saveEntries(tx, [...entries.values()], context.now);
      await reviseEnds(tx, stored, notices, context.now);
      await announce(tx, events, notices, context.now);
    },
  };
}
