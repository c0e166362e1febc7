import { licenceSchema } from '@mannerly/polling';
import { text, time } from '@mannerly/text/records';
import * as z from 'zod';
import { MODES } from './modes.ts';

export const NOTICE_STATUSES = ['planned', 'active', 'ended', 'expired'] as const;

export const selectorRecord = z.object({
  line: z.string().optional(),
  stop: z.string().optional(),
  mode: z.enum(MODES).optional(),
  direction: z.int().optional().describe('With a line: its GTFS `direction_id`.'),
  trip: z.string().optional().describe('With a line: one of its trips.'),
});

const periods = z.array(z.object({ start: time.nullable(), end: time.nullable() }));

export const wordingRecord = z.object({
  url: text.describe('The original.'),
  title: z.string(),
  summary: text.describe('The source’s own short form, without anything struck out.'),
  text: z.string().describe('As written. Struck-out passages stand between `~~` marks.'),
  lines: z.array(z.string()),
  headline: z.string().describe('What to show first: the title, unless that only lists lines.'),
  modes: z.array(z.enum(MODES)),
  stops: z.array(z.string()),
  html: z.string().describe('Sanitised, with absolute links. Struck-out passages are in `<s>`.'),
  affects: z
    .array(selectorRecord)
    .describe('The parts of the network. All the fields of one must fit, so `{}` is the whole network.'),
  periods: periods.describe('When the service is affected. Empty means from now on.'),
  communicationPeriods: periods.describe('When it is to be shown. Empty means for as long as it is listed.'),
  translations: z.array(z.object({ language: z.string(), title: z.string(), text: z.string() })),
});

const credit = z.object({ source: z.string(), operator: z.string(), licence: licenceSchema });
const { url, title, summary, text: body, lines, headline, modes, stops, ...details } = wordingRecord.shape;

/** A notice as the API, exports and webhooks give it. The order is that of the CSV columns, so add fields at the end. */
export const noticeRecord = z.object({
  id: z.string(),
  revision: z.int(),
  source: credit.shape.source,
  operator: credit.shape.operator,
  url,
  title,
  summary,
  text: body,
  lines,
  status: z.enum(NOTICE_STATUSES),
  publishedAt: time.describe('The source’s own date, or else when we first read it.'),
  updatedAt: time.describe('When we stored this revision.'),
  headline,
  modes,
  stops,
  licence: credit.shape.licence,
  alsoReportedBy: z.array(credit).describe('Other sources that list the same notice, such as a GTFS feed.'),
  endedAt: time.nullable().describe('When it was marked as over, left its list or expired.'),
  ...details,
});

export const revisionRecord = z.object({
  revision: z.int(),
  createdAt: time,
  ended: z.boolean(),
  ...wordingRecord.shape,
});
