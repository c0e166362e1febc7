import {
  CHANNELS,
  DELIVERY_STATES,
  EVENT_ACTIONS,
  EVENT_TYPES,
  listDeliveries,
  readEvents,
  replayDeadLetters,
  sendNow,
  summariseDeliveries,
} from '@mannerly/alerts';
import * as z from 'zod';
import { type Routes, limitField, nextField, pageFields, pageOf } from '../http/route.ts';

const type = z.enum([...EVENT_TYPES, 'test']);
const action = z.enum(EVENT_ACTIONS);
const channel = z.enum(CHANNELS);
const state = z.enum(DELIVERY_STATES);

const eventQuery = z.object({
  after: z
    .union([z.uuid(), z.coerce.number().int().min(0)], "must be the previous answer's next, or an event's id")
    .optional()
    .describe("The previous answer's `next`, or the id of an event."),
  type: z.enum(EVENT_TYPES).optional(),
  limit: limitField(100, 1000),
});

const eventPage = z.object({
  events: z.array(
    z.object({ id: z.uuid(), type, action, timestamp: z.string(), data: z.unknown(), position: z.number() }),
  ),
  next: z.number().describe('Pass as `after`, now or later. An empty page means that you have caught up.'),
  missed: z.boolean().describe('Events after the cursor were dropped for their age before they were read.'),
});

const filter = z.strictObject({ eventId: z.uuid().optional(), subscriptionId: z.uuid().optional() });

const delivery = z.object({
  eventId: z.uuid(),
  subscriptionId: z.uuid(),
  state,
  type,
  action,
  title: z.string(),
  channel,
  receiver: z.string(),
  attempts: z.number(),
  problem: z.string().nullable(),
  dueAt: z.date().nullable(),
  createdAt: z.date(),
});

const summary = z.object({
  open: z.array(z.object({ receiver: z.string(), state, count: z.number() })),
  totals: z.array(z.object({ channel, outcome: z.string(), total: z.number() })),
  problems: z.array(z.string()).describe('Webhooks and push services that need the operator.'),
});

const replay = z.object({
  replayed: z.number(),
  replaced: z.number().describe('Dropped, because a newer state of the same thing has gone ahead.'),
  expired: z.number().describe('Pushes that were dropped, because they are too old to be news.'),
});

const hurried = z.object({
  due: z.number().describe('These are tried at once.'),
  paused: z.number().describe('These go on waiting, because their receiver sent `Retry-After`.'),
});

const tags = ['Alerts'];

export const deliveryRoutes: Routes = (api, { db, clock }) => {
  api.get(
    '/events',
    {
      schema: {
        tags,
        summary: 'Every event in order, for catching up',
        querystring: eventQuery,
        response: { 200: eventPage },
      },
    },
    ({ query }) => readEvents(db, query),
  );

  api.get(
    '/deliveries',
    {
      schema: {
        tags,
        summary: 'What has not arrived yet, newest first',
        querystring: z.object({ ...filter.shape, ...pageFields, state: state.optional() }),
        response: { 200: z.object({ deliveries: z.array(delivery), next: nextField }) },
      },
    },
    async ({ query }) => {
      const rows = await listDeliveries(db, { ...query, limit: query.limit + 1 });
      const { items, next } = pageOf(rows, query.limit, (last) => last.cursor);

      return { deliveries: items, next };
    },
  );

  api.get(
    '/deliveries/summary',
    { schema: { tags, summary: 'Counts of open and finished deliveries', response: { 200: summary } } },
    () => summariseDeliveries(db),
  );

  api.post(
    '/deliveries/replay',
    {
      schema: {
        tags,
        summary: "Send dead letters again: all of them, an event's or a subscription's",
        body: filter.nullish(),
        response: { 200: replay },
      },
    },
    ({ body }) => replayDeadLetters(db, body ?? {}, clock.now()),
  );

  api.post(
    '/deliveries/send-now',
    {
      schema: {
        tags,
        summary: "Stop waiting for the next retry: of all deliveries, an event's or a subscription's",
        body: filter.nullish(),
        response: { 200: hurried },
      },
    },
    ({ body }) => sendNow(db, body ?? {}, clock.now()),
  );
};
