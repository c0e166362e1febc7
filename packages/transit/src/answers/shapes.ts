import { MODES } from '@mannerly/notices';
import { licenceSchema as licence } from '@mannerly/polling';
import { text } from '@mannerly/text/records';
import * as z from 'zod';
import { KINDS } from '../disruptions/findings.ts';

const number = z.number().nullable();
const time = z.iso.datetime();
const topic = z.string().describe('What to follow for its notices and disruptions.');

export const credit = z.object({
  id: z.string(),
  operator: z.string(),
  licence,
  attributions: z
    .array(z.object({ name: z.string(), url: text }))
    .describe("From the schedule's attributions.txt."),
  timeZone: text,
  topic,
});

export const vehicle = z.object({
  source: z.string(),
  id: z.string(),
  routeId: text,
  line: text,
  color: text,
  tripId: text,
  headsign: text,
  lat: z.number(),
  lon: z.number(),
  bearing: number,
  delaySeconds: number,
  seenAt: time,
  licence,
});

export const punctuality = z.object({
  arrivals: z.number(),
  meanDelaySeconds: number,
  onTimeShare: number.describe(
    'Of the arrivals, from 0 to 1, so it says nothing of trips that did not run. On time is at most 1 minute early and 5 minutes late.',
  ),
  earlyShare: number,
  lateShare: number,
  meanHeadwaySeconds: number,
  longestHeadwaySeconds: number,
  meanWaitSeconds: number.describe('For a rider who comes at a random moment.'),
});

export const trips = z.object({
  scheduled: z.number(),
  seen: z.number(),
  cancelled: z.number(),
  neverSeen: z.number().describe('No feed showed them under way, although others of the line were seen.'),
  unknown: z.number().describe('The feeds cannot speak for them, as on a line with no realtime coverage.'),
});

const withTrips = punctuality.extend({ trips: trips.nullable() });

export const line = z.object({
  source: z.string(),
  id: z.string(),
  name: z.string(),
  longName: text,
  mode: z.enum(MODES).nullable(),
  color: text,
  topic,
  lastDay: withTrips.nullable(),
  licence,
});

export const stop = z.object({
  source: z.string(),
  id: z.string(),
  name: z.string(),
  lat: number,
  lon: number,
  parentId: text,
  lines: z.array(z.object({ id: z.string(), name: z.string() })),
  topic,
  licence,
});

// Described but not checked: a city's paths hold a million numbers, and checking each is most of the answer's cost.
const path = z.custom<number[][]>().meta({
  type: 'array',
  items: { type: 'array', items: { type: 'number' } },
  description: '[lon, lat] pairs, as in GeoJSON.',
});

export const direction = z.object({
  direction: number,
  headsign: text,
  topic: topic
    .nullable()
    .describe('What to follow for this direction alone. Null if the schedule gives it no id.'),
  stops: z.array(stop.pick({ id: true, name: true, lat: true, lon: true, topic: true })),
  path,
});

export const lineShape = line
  .pick({ source: true, id: true, name: true, color: true, licence: true })
  .extend({ paths: z.array(path) });

export const report = z.object({
  since: time,
  until: time,
  total: withTrips,
  hours: z.array(withTrips.extend({ hour: time.describe('The start of the hour, or of the day.') })),
  /** A line's stops, or a stop's lines. */
  parts: z.array(punctuality.extend({ id: z.string(), name: z.string() })),
});

export const disruption = z.object({
  id: z.number(),
  source: z.string(),
  operator: z.string(),
  routeId: z.string(),
  line: z.string(),
  kind: z.enum(KINDS),
  title: z.string(),
  text: z.string(),
  facts: z
    .object({
      count: z.number(),
      minutes: number,
      place: text,
      trips: z
        .array(z.object({ tripId: z.string(), departsAt: time, from: z.string(), towards: z.string() }))
        .optional()
        .describe('The cancelled trips, with the latest news first.'),
      timeZone: z.string().optional(),
    })
    .describe(
      "As measured when it opened or was updated: vehicles or trips, minutes, and a stop's name or a destination.",
    ),
  stopIds: z.array(z.string()),
  status: z.enum(['active', 'ended', 'expired']),
  measured: z.literal(true).describe("Our own measurement, not the operator's word."),
  startedAt: time,
  endedAt: time.nullable(),
  licence,
});

export type Credit = z.output<typeof credit>;
export type Vehicle = z.output<typeof vehicle>;
export type Punctuality = z.output<typeof punctuality>;
export type Trips = z.output<typeof trips>;
export type Line = z.output<typeof line>;
export type LineDetail = Line & { directions: z.output<typeof direction>[] };
export type LineShape = z.output<typeof lineShape>;
export type Stop = z.output<typeof stop>;
export type PunctualityReport = z.output<typeof report>;
export type Disruption = z.output<typeof disruption>;
