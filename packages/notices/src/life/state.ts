import { UNTIL_FURTHER_NOTICE } from '@mannerly/alerts';
import { after } from '@mannerly/platform';
import type { Selector, Statement } from '../notice.ts';
import { digest, steadyWords } from '../text/fingerprint.ts';
import { type FooterMemory, withoutLearnedFooter } from '../text/footers.ts';
import { currentText, paragraphsOf, writtenText } from '../text/paragraphs.ts';
import type { VersionHistory } from './flapping.ts';
import { CLOCK_SLACK_MS, comingPeriod, finalEnd, nextBoundary, nextStart } from './timing.ts';

/** What one list says of a notice. Several may report one notice: the operator's site, and a GTFS Realtime feed. */
export interface Account {
  /** `reader` for a feed or a web page, `alert` for GTFS Realtime. */
  kind: 'reader' | 'alert';
  sourceId: string;
  /** The list still shows it. */
  listed: boolean;
  statement: Statement;
}

export interface NoticeState {
  /** The source whose words these are. */
  sourceId: string;
  revision: number;
  /** Its `ended` is the notice's own state, whatever the words say. */
  statement: Statement;
  publishedAt: Date;
  updatedAt: Date;
  endedAt: Date | null;
  /** From then on, a notice that never ended counts as expired. */
  expiresAt: Date | null;
  /** Until then it is planned. */
  startsAt: Date | null;
  /** Until then its source does not want it shown. */
  shownFrom: Date | null;
  /** From then on, good reads of its lists must look at it again even if they find no change. */
  reviewAt: Date | null;
  history: VersionHistory | null;
}

export function hasExpired({ expiresAt }: Pick<NoticeState, 'expiresAt'>, now: Date): boolean {
  return expiresAt !== null && expiresAt <= now;
}

/** Until when a push about it stays true: to the end of the period that runs or comes next. Null once it has ended. */
export function holdsUntil({ statement, expiresAt }: NoticeState, now: Date): Date | null {
  const end = comingPeriod(statement.periods, now)?.end;
  const ends = [UNTIL_FURTHER_NOTICE, expiresAt, end && new Date(end)].flatMap((time) =>
    time ? time.getTime() : [],
  );

  return statement.ended ? null : new Date(Math.min(...ends));
}

/** A digest of what a rider reads. Markup, clocks and a footer that we learned since are no change by the operator. */
export function wordsOf(statement: Statement, footers: FooterMemory): string {
  const { title, headline, summary, html, lines, stops, affects } = statement;
  const text = writtenText(paragraphsOf(withoutLearnedFooter(html, footers)));
  const ownSummary = summary === currentText(paragraphsOf(html)) ? '' : (summary ?? '');

  const wholes = affects.flatMap(({ line, stop, mode }) => ((line ?? stop) ? [] : (mode ?? 'network')));

  return digest(
    [title, headline, ownSummary, text].map(steadyWords),
    [lines, stops, wholes].map((names) => names.toSorted()),
  );
}

/** Whether it now names another line, or another direction of one. */
export function reachesMoreLines(before: Statement, { lines, affects }: Statement): boolean {
  const oneWay = before.affects.filter(({ direction }) => direction !== undefined);
  const isNewWay = ({ line, direction }: Selector) =>
    oneWay.some((old) => old.line === line) &&
    !before.affects.some((old) => old.line === line && (old.direction ?? direction) === direction);

  return lines.some((line) => !before.lines.includes(line)) || affects.some(isNewWay);
}

/** One account's words, with what all the accounts say of the lines and stops, the dates and the translations. */
export function merged(words: Statement, accounts: Account[], ended: boolean): Statement {
  const all = accounts.map((account) => account.statement);
  const union = <T>(pick: (statement: Statement) => T[]) => [
    ...new Map(all.flatMap(pick).map((item) => [digest(item), item])).values(),
  ];
  const first = <T>(pick: (statement: Statement) => T[]) =>
    all.map(pick).find((list) => list.length > 0) ?? [];

  return {
    ...words,
    lines: union((statement) => statement.lines),
    stops: union((statement) => statement.stops),
    modes: union((statement) => statement.modes),
    affects: union(({ affects }) =>
      affects.map(({ line, stop, mode, direction, trip }) => ({ line, stop, mode, direction, trip })),
    ),
    periods: first((statement) => statement.periods),
    communicationPeriods: first((statement) => statement.communicationPeriods),
    translations: first((statement) => statement.translations),
    ended,
  };
}

/** When the last of the accounts that are still listed runs out. Null if one names no end, undefined if none is listed. */
export function listedUntil(accounts: Account[]): Date | null | undefined {
  const ends = accounts.filter(({ listed }) => listed).map(({ statement }) => finalEnd(statement));
  if (ends.length === 0) return undefined;

  return ends.reduce((one, other) => one && other && (one > other ? one : other));
}

type Dates = Pick<NoticeState, 'startsAt' | 'shownFrom' | 'reviewAt'>;

/** Where a statement's periods put it now. */
export function datesOf(statement: Statement, before: Dates | null, now: Date): Dates {
  // The slack only keeps a notice from becoming planned. One that is planned starts on time.
  const at = before?.startsAt || before?.shownFrom ? now : after(now, CLOCK_SLACK_MS);

  return {
    startsAt: nextStart(statement.periods, at),
    shownFrom: nextStart(statement.communicationPeriods, at),
    reviewAt: statement.ended ? null : nextBoundary(statement, now),
  };
}

/** The notice as these accounts alone report it, with nothing left in it of the `others`. */
export function reportedOnlyBy(
  notice: NoticeState,
  accounts: Account[],
  others: Account[],
  now: Date,
): NoticeState {
  const keepsWords = accounts.some(({ sourceId }) => sourceId === notice.sourceId);
  const lead = keepsWords ? notice : (accounts.find(({ listed }) => listed) ?? accounts[0]!);
  const statement = merged(lead.statement, accounts, notice.statement.ended);
  const until = listedUntil(accounts);
  const unlistedEnd = others.some(({ listed }) => listed) ? now : notice.expiresAt;

  return {
    ...notice,
    ...datesOf(statement, notice, now),
    sourceId: lead.sourceId,
    statement,
    expiresAt: until === undefined ? unlistedEnd : until,
    history: null,
  };
}
