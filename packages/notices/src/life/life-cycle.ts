import type { EventAction } from '@mannerly/alerts';
import { after } from '@mannerly/platform';
import type { Statement } from '../notice.ts';
import { digest, steadyWords } from '../text/fingerprint.ts';
import { type FooterMemory, withoutLearnedFooter } from '../text/footers.ts';
import { currentText, paragraphsOf, writtenText } from '../text/paragraphs.ts';

/** One list's view of a notice. A reader's is from a feed or a page; an alert's is from GTFS Realtime. */
export interface View {
  kind: 'reader' | 'alert';
  sourceId: string;
  listed: boolean;
  statement: Statement;
}

/** `statement.ended` is the notice's own state here, whatever its words say. */
export interface NoticeState {
  sourceId: string;
  revision: number;
  statement: Statement;
  publishedAt: Date;
  updatedAt: Date;
  /** From then on, a notice that never ended counts as expired. */
  expiresAt: Date | null;
}

/** Which pushes a report may cause: any, only those that start or end a notice, or none. */
export type Voice = 'full' | 'turns' | 'silent';

/** What just happened to one view. */
export type Happening =
  | { type: 'reported'; before: View | null; publishedAt: Date | null; reannounced: boolean; voice: Voice }
  /** It left a list of current notices. */
  | { type: 'dropped' }
  /** It left a list that does not show everything, which says nothing about the incident. */
  | { type: 'scrolled' };

export interface Circumstances {
  now: Date;
  expireAfter: number;
  footers: FooterMemory;
}

export interface Step {
  notice: NoticeState;
  push: EventAction | null;
}

/** Markup, clocks and a footer learned since are not the operator's doing. */
function wordsOf(statement: Statement, footers: FooterMemory): string {
  const { title, headline, summary, html, lines, stops } = statement;
  const text = writtenText(paragraphsOf(withoutLearnedFooter(html, footers)));

  const ownSummary = summary === currentText(paragraphsOf(html)) ? '' : (summary ?? '');

  return digest([title, headline, ownSummary, text].map(steadyWords), lines.toSorted(), stops.toSorted());
}

/** The words are one view's. What it affects, when, and the translations come from all of them. */
function merged(words: Statement, views: View[], ended: boolean): Statement {
  const all = views.map((view) => view.statement);
  const union = <T>(pick: (statement: Statement) => T[]) => [...new Set(all.flatMap(pick))];
  const first = <T>(pick: (statement: Statement) => T[]) =>
    all.map(pick).find((list) => list.length > 0) ?? [];

  return {
    ...words,
    lines: union((statement) => statement.lines),
    stops: union((statement) => statement.stops),
    modes: union((statement) => statement.modes),
    periods: first((statement) => statement.periods),
    translations: first((statement) => statement.translations),
    ended,
  };
}

/** Null while any list shows the notice with no last day. */
function lastDay(listed: View[]): Date | null {
  const ends = listed.flatMap(({ statement: { periods } }) =>
    periods.length === 0 ? [Infinity] : periods.map(({ end }) => (end ? Date.parse(end) : Infinity)),
  );
  const last = ends.reduce((one, other) => Math.max(one, other));

  return last === Infinity ? null : new Date(last);
}

function expiry(views: View[], { now, expireAfter }: Circumstances): Date | null {
  const listed = views.filter((view) => view.listed);

  return listed.length === 0 ? after(now, expireAfter) : lastDay(listed);
}

function hasExpired({ expiresAt }: Pick<NoticeState, 'expiresAt'>, now: Date): boolean {
  return expiresAt !== null && expiresAt <= now;
}

function pushFor(notice: NoticeState, ended: boolean, news: boolean, now: Date): EventAction | null {
  if (ended) return notice.statement.ended ? null : 'ended';
  if (notice.statement.ended) return 'new';
  if (!news) return null;

  return hasExpired(notice, now) ? 'new' : 'updated';
}

/** The notice after one of its views changed, and what riders should hear. `view` is that view as it is now. */
export function advance(
  notice: NoticeState | null,
  { view, others, happening }: { view: View; others: View[]; happening: Happening },
  circumstances: Circumstances,
): Step {
  const { now, footers } = circumstances;
  const views = [view, ...others];
  const expiresAt = expiry(views, circumstances);
  const report = happening.type === 'reported' ? happening : null;
  const dated = report?.publishedAt ?? now;

  if (!notice) {
    const { sourceId, statement } = view;
    const isNews = report?.voice !== 'silent' && !hasExpired({ expiresAt }, now);

    return {
      notice: { sourceId, revision: 1, statement, publishedAt: dated, updatedAt: now, expiresAt },
      push: isNews ? (statement.ended ? 'ended' : 'new') : null,
    };
  }

  // While the operator's own page lists the notice, it speaks, and an alert that mirrors it only adds detail.
  const speaks = view.kind === 'reader' || !others.some((other) => other.kind === 'reader' && other.listed);
  const before = report?.before;
  const reworded = !!before && wordsOf(before.statement, footers) !== wordsOf(view.statement, footers);
  const joins = !!report && !before;
  const news = !!report && speaks && (reworded || report.reannounced || (joins && hasExpired(notice, now)));

  let { ended } = notice.statement;
  if (happening.type === 'dropped') ended ||= !others.some((other) => other.listed);
  else if (report && speaks && (news || joins || !before?.listed)) ended = view.statement.ended;

  const leads = !!report && speaks && (view.kind === 'reader' || news || view.sourceId === notice.sourceId);
  const statement = merged(leads ? view.statement : notice.statement, views, ended);
  const push = pushFor(notice, ended, news, now);
  const editionOf = (of: Statement) =>
    digest(
      wordsOf(of, footers),
      of.translations.map(({ title, text }) => title + text),
    );
  const revised = push !== null || editionOf(statement) !== editionOf(notice.statement);

  return {
    notice: {
      sourceId: leads ? view.sourceId : notice.sourceId,
      revision: notice.revision + Number(revised),
      statement,
      publishedAt: report?.reannounced ? dated : notice.publishedAt,
      updatedAt: revised ? now : notice.updatedAt,
      expiresAt,
    },
    push: report?.voice === 'silent' || (report?.voice === 'turns' && push === 'updated') ? null : push,
  };
}

/** The notice as these views alone report it, with nothing left in it of the `others`. */
export function reportedOnlyBy(notice: NoticeState, views: View[], others: View[], now: Date): NoticeState {
  const listed = views.filter((view) => view.listed);
  const speaker = views.find((view) => view.sourceId === notice.sourceId);
  const { sourceId, statement } = speaker ? notice : (listed[0] ?? views[0]!);
  const unlistedEnd = others.some((other) => other.listed) ? now : notice.expiresAt;

  return {
    ...notice,
    sourceId,
    statement: merged(statement, views, notice.statement.ended),
    expiresAt: listed.length > 0 ? lastDay(listed) : unlistedEnd,
  };
}
