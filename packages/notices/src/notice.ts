export const MODES = ['bus', 'tram', 'metro', 'rail', 'trolleybus', 'ferry'] as const;
export type Mode = (typeof MODES)[number];

export const NOTICE_STATUSES = ['active', 'ended', 'expired'] as const;
export type NoticeStatus = (typeof NOTICE_STATUSES)[number];

/** What one source says about an incident, at one time. */
export interface Wording {
  url: string | null;
  title: string;
  /** What a push leads with: the title, unless that only lists lines. */
  headline: string;
  /** The source's own short form, without anything struck out. */
  summary: string | null;
  /** Struck-out passages stand between `~~` marks. */
  text: string;
  html: string;
  lines: string[];
  stops: string[];
  modes: Mode[];
  /** When it applies, in ISO 8601. Empty means from now on. */
  periods: { start: string | null; end: string | null }[];
  translations: { language: string; title: string; text: string }[];
}

/** A wording, and whether it says that the trouble is over. */
export interface Statement extends Wording {
  ended: boolean;
}

export interface NoticeRevision extends Statement {
  revision: number;
  createdAt: Date;
}

export interface Credit {
  source: string;
  operator: string;
  licence: { name: string; url: string | null } | null;
}

/** A notice as the API, exports and webhooks give it. */
export interface Notice extends Wording, Credit {
  id: string;
  revision: number;
  status: NoticeStatus;
  publishedAt: Date;
  updatedAt: Date;
  /** Other sources that list the same notice, such as a GTFS feed. */
  alsoReportedBy: Credit[];
}
