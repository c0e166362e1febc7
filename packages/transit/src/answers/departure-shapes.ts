import { noticeRecord } from '@mannerly/notices';
import { text } from '@mannerly/text/records';
import * as z from 'zod';
import { DEPARTURE_STATUSES } from '../departures/departure.ts';
import { line, stop } from './shapes.ts';

const number = z.number().nullable();
const time = z.iso.datetime().nullable();
const predictor = z.enum(['ours', 'operator']);

const score = z
  .object({
    accuracy: z.number().describe('The share of recent predictions that came true, from 0 to 1.'),
    meanErrorSeconds: z.number(),
    predictions: z.number(),
  })
  .nullable();

export const realtime = z.object({
  state: z
    .enum(['live', 'stale', 'none'])
    .describe(
      '`stale`: the feeds have gone quiet, so times are from the timetable. `none`: there never was live data.',
    ),
  dataAt: time,
  scores: z.object({ ours: score, operator: score, serving: predictor }),
});

export const departure = z.object({
  status: z.enum(DEPARTURE_STATUSES).describe('`skipped`: the trip runs, but will not call here.'),
  line: text,
  routeId: text,
  mode: line.shape.mode,
  color: text,
  direction: number,
  headsign: text,
  tripId: z.string(),
  serviceDate: z.iso.date(),
  stopId: z.string().describe('At a station, the platform.'),
  stopName: text,
  stopSequence: z.number(),
  scheduledAt: time.describe('Null for a trip that the operator has added.'),
  expectedAt: time.describe(
    'The prediction, or else the scheduled time. Null if it is cancelled or skipped.',
  ),
  earliest: time.describe(
    'With `latest`, the range that should hold a predicted departure four times in five.',
  ),
  latest: time,
  delaySeconds: number.describe('Null unless it is predicted.'),
  predictedBy: predictor.nullable(),
  headwaySeconds: number.describe(
    'Set where the timetable gives only an interval, so `scheduledAt` is rough.',
  ),
  vehicleId: text,
  noticeIds: z.array(z.string()).describe('Those of `notices` that apply to it.'),
});

export const board = z.object({
  stop: stop.omit({ lines: true }),
  now: z.iso.datetime(),
  realtime,
  timetableEnded: z
    .boolean()
    .describe('The schedule has run out, so an empty board does not mean that nothing runs.'),
  departures: z.array(departure),
  notices: z.array(noticeRecord).describe('The active and planned notices that concern the stop.'),
});

export const lineVehicle = z.object({
  id: text,
  tripId: z.string(),
  direction: number,
  headsign: text,
  comingStopIds: z.array(z.string()),
  delaySeconds: number.describe('As predicted for its next stop.'),
});

export type Realtime = z.output<typeof realtime>;
export type Departure = z.output<typeof departure>;
export type Board = z.output<typeof board>;
export type LineVehicle = z.output<typeof lineVehicle>;
