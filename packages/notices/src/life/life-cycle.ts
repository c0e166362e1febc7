// How a notice changes when one of its lists does, and which event that is. Everything here is pure.
import type { EventAction } from '@mannerly/alerts';
import { after } from '@mannerly/platform';
import type { Statement } from '../notice.ts';
import { digest } from '../text/fingerprint.ts';
import type { FooterMemory } from '../text/footers.ts';
import { type Version, afterChange, afterHoldingStill } from './flapping.ts';
import {
  type Account,
  type NoticeState,
  datesOf,
  hasExpired,
  listedUntil,
  merged,
  reachesMoreLines,
  wordsOf,
} from './state.ts';
import { finalEnd, firstStart, isReminderDue, isRescheduled, isResuming, nextStart } from './timing.ts';

/**
 * Which events an entry may cause: any (`full`) or none (`silent`). `turns` is for a page that is read after its entry
 * was pushed: phones hear of it only if it starts or ends the notice, or names another line.
 */
export type Voice = 'full' | 'turns' | 'silent';

/** The list shows the entry as new, as changed, or again. `before` is what it said last time. */
interface Shown {
  type: 'shown';
  before: Account | null;
  publishedAt: Date | null;
  /** Its date has jumped forward, which is how some sources reuse an entry for a new incident. */
  reannounced: boolean;
  voice: Voice;
}

export type EntryChange =
  | Shown
  /** It has stayed away from a list of current notices for long enough to have ended. */
  | { type: 'dropped'; since: Date }
  /** It left a list that shows only the latest entries, which says nothing about the incident. */
  | { type: 'scrolled' }
  /** Corrected settings no longer find it, so it was never the operator's notice. */
  | { type: 'misread' }
  /** A good read found it as it was. */
  | { type: 'unchanged' };

export interface Context {
  now: Date;
  /** How long a notice stays active after it scrolls off. */
  expireAfter: number;
  footers: FooterMemory;
}

export interface NoticeEvent {
  action: EventAction;
  /** For webhooks only. */
  silent?: boolean;
  /** Why it is sent, if the words do not show that. */
  cause?: 'started' | 'rescheduled' | 'reminder';
}

export interface Step {
  notice: NoticeState;
  event: NoticeEvent | null;
}

/** `account` is the list that changed, as it is now. `others` are the notice's other lists. */
interface Update {
  account: Account;
  others: Account[];
  change: EntryChange;
}

function versionOf(statement: Statement, { footers, now }: Context): Version {
  const dates = [finalEnd(statement), nextStart(statement.periods, now)];

  return { digest: digest(wordsOf(statement, footers), dates), ended: statement.ended };
}

/** The first account of a notice. */
export function open(
  { sourceId, statement }: Account,
  { publishedAt, voice }: Shown,
  { now }: Context,
): Step {
  const began = firstStart(statement.periods);
  const notice = {
    ...datesOf(statement, null, now),
    sourceId,
    revision: 1,
    statement,
    publishedAt: publishedAt ?? (began && began < now ? began : now),
    updatedAt: now,
    endedAt: statement.ended ? (voice === 'silent' && publishedAt) || now : null,
    expiresAt: finalEnd(statement),
    history: null,
  };
  const isNews = voice !== 'silent' && !hasExpired(notice, now) && !notice.shownFrom;

  return { notice, event: isNews ? { action: statement.ended ? 'ended' : 'new' } : null };
}

function expiryAfter(
  notice: NoticeState,
  { account, others, change }: Update,
  context: Context,
): Date | null {
  const until = listedUntil([account, ...others]);
  if (until !== undefined) return until;
  if (change.type === 'unchanged' || change.type === 'shown' || hasExpired(notice, context.now))
    return notice.expiresAt;

  return change.type === 'misread' ? context.now : after(context.now, context.expireAfter);
}

/** What the notice now says, and whether the source has said something new. */
function restate(notice: NoticeState, { account, others, change }: Update, { now, footers }: Context) {
  const accounts = [account, ...others];
  const { statement, sourceId } = notice;
  // While the operator's own site lists the notice, its words stand, and an alert that mirrors it only adds detail.
  const mayWord =
    account.kind === 'reader' || !others.some(({ kind, listed }) => kind === 'reader' && listed);

  if (change.type !== 'shown' || !mayWord) {
    const isDropped = change.type === 'dropped' && !others.some(({ listed }) => listed);

    return { sourceId, statement: merged(statement, accounts, statement.ended || isDropped), isNews: false };
  }

  const { before, reannounced } = change;
  const isReworded = !!before && wordsOf(before.statement, footers) !== wordsOf(account.statement, footers);
  // Under a new date or in another list, the same words are news only once riders have stopped seeing them.
  const isNews = isReworded || ((reannounced || !before) && hasExpired(notice, now));
  const ended = isNews || !before?.listed ? account.statement.ended : statement.ended;
  const lead = account.kind === 'reader' || isNews || account.sourceId === sourceId ? account : notice;

  return { sourceId: lead.sourceId, statement: merged(lead.statement, accounts, ended), isNews };
}

/** The event that a notice's passing from one state to the next calls for, before flapping is damped. */
function eventBetween(
  was: NoticeState,
  is: NoticeState,
  said: { isNews: boolean; isMoved: boolean },
  now: Date,
) {
  const { ended, periods, communicationPeriods } = is.statement;
  const event = (action: EventAction, more: Omit<NoticeEvent, 'action'> = {}): NoticeEvent => ({
    action,
    ...more,
  });

  if (is.shownFrom) return null;
  if (ended) return was.statement.ended ? null : event('ended');
  if (hasExpired(is, now) && (hasExpired(was, now) || !said.isMoved)) return null;
  if (was.statement.ended) return event('new');
  if (was.shownFrom) return event('new', { silent: isResuming(communicationPeriods, now) });
  if (hasExpired(was, now) && (said.isNews || said.isMoved)) return event('new');
  if (said.isNews) return event('updated');
  if (was.startsAt && !is.startsAt && !hasExpired(is, now))
    return event('updated', { cause: 'started', silent: isResuming(periods, now) });

  if (said.isMoved) return event('updated', { cause: 'rescheduled' });

  return isReminderDue(periods, was.updatedAt, now) ? event('updated', { cause: 'reminder' }) : null;
}

function inVoice(event: NoticeEvent | null, voice: Voice, hasMoreLines: boolean): NoticeEvent | null {
  if (voice === 'silent') return null;

  return voice === 'turns' && event?.action === 'updated' && !hasMoreLines
    ? { ...event, silent: true }
    : event;
}

/** The notice after one of its lists changed, or was read again. */
export function advance(was: NoticeState, update: Update, context: Context): Step {
  const { account, change } = update;
  const { now, footers } = context;
  const shown = change.type === 'shown' ? change : null;
  const { sourceId, statement, isNews } = restate(was, update, context);
  const isMoved =
    !!shown?.before && isRescheduled(shown.before.statement.periods, account.statement.periods, now);

  const is: NoticeState = {
    ...was,
    ...datesOf(statement, was, now),
    sourceId,
    statement,
    publishedAt:
      (isNews && shown?.reannounced && shown.voice !== 'silent' && shown.publishedAt) || was.publishedAt,
    endedAt: statement.ended ? (was.endedAt ?? (change.type === 'dropped' ? change.since : now)) : null,
    expiresAt: expiryAfter(was, update, context),
  };

  // Whichever list names it, another line's followers have yet to hear of the notice.
  const hasMoreLines = reachesMoreLines(was.statement, statement);
  const called = eventBetween(was, is, { isNews: isNews || hasMoreLines, isMoved }, now);
  const editionOf = (of: Statement) =>
    digest(
      wordsOf(of, footers),
      of.translations.map(({ title, text }) => title + text),
    );
  if (called || editionOf(statement) !== editionOf(was.statement))
    Object.assign(is, { revision: was.revision + 1, updatedAt: now });

  let event = inVoice(called, shown?.voice ?? 'full', hasMoreLines);

  if (event) {
    const versions = { from: versionOf(was.statement, context), to: versionOf(statement, context) };
    const mayFlap = (isNews || isMoved) && !hasExpired(was, now);
    const { history, isFlap } = afterChange(was.history, { ...versions, mayFlap }, now);

    is.history = history;
    if (isFlap) event = { ...event, silent: true };
  } else if (change.type === 'unchanged') {
    const { history, action } = afterHoldingStill(was.history, statement.ended, now);

    is.history = history;
    event = action && { action };
  }

  return { notice: is.history?.waiting ? { ...is, reviewAt: now } : is, event };
}
