import {
  CHANNELS,
  EVENT_TYPES,
  TEST_EVERY_MS,
  changeSubscription,
  findSubscription,
  isForAdminOnly,
  listSubscriptions,
  readAlertSettings,
  sendTest,
  subscribe,
  subscriptionChange,
  subscriptionRequest,
  unsubscribe,
  vapidKeys,
} from '@mannerly/alerts';
import { MINUTE, SECOND } from '@mannerly/platform';
import { LANGUAGES } from '@mannerly/text';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { bearerOf } from '../admin/guard.ts';
import { HttpError, found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField, nextField, pageOf } from '../http/route.ts';

const subscription = z.object({
  id: z.uuid(),
  channel: z.enum(CHANNELS),
  receiver: z.string().describe('The channel and the server that it is sent to.'),
  origin: z.enum(['public', 'admin', 'file']),
  events: z.array(z.enum(EVENT_TYPES)),
  topics: z.array(z.object({ topic: z.string(), threshold: z.string().nullable() })),
  language: z.enum(LANGUAGES),
  pausedUntil: z.date().nullable().describe("The receiver's last Retry-After."),
  offReason: z.string().nullable().describe('Why it was switched off.'),
  createdAt: z.date(),
});

const newSubscription = subscription.extend({
  token: z.string().describe('The bearer token for reading, changing and deleting it. Shown only now.'),
  secret: z.string().optional().describe("A webhook's signing secret, if none was given. Shown only now."),
  ntfyUrl: z.string().optional().describe('The topic to open in the ntfy app. Shown only now.'),
});

const channels = z.object({
  webPush: z.object({ publicKey: z.string().describe('The `applicationServerKey`.') }).nullable(),
  fcm: z.boolean(),
  ntfy: z.boolean(),
});

const tags = ['Alerts'];
const FOR_HOLDER = {
  tags,
  description: "Needs the subscription's own token, or the admin's, as the bearer token.",
  params: z.object({ id: z.uuid() }),
};

const perMinute = (max: number) => ({ ...PUBLIC, rateLimit: { max, timeWindow: MINUTE } });

export const subscriptionRoutes: Routes = (api, platform) => {
  const { db, clock } = platform;
  const settings = readAlertSettings(platform.settings);

  async function held(request: FastifyRequest<{ Params: { id: string } }>) {
    const asker = request.isAdmin ? 'admin' : { token: bearerOf(request) ?? '' };

    return found(await findSubscription(db, request.params.id, asker), 'subscription with that token');
  }

  api.get(
    '/channels',
    {
      config: PUBLIC,
      schema: { tags, summary: 'The channels that anyone can subscribe on', response: { 200: channels } },
    },
    async () => ({
      webPush: settings.vapidSubject ? { publicKey: (await vapidKeys(db)).publicKey } : null,
      fcm: settings.fcmAccount !== null,
      ntfy: settings.ntfyUrl !== null,
    }),
  );

  api.post(
    '/subscriptions',
    {
      config: perMinute(30),
      schema: { tags, summary: 'Subscribe', body: subscriptionRequest, response: { 201: newSubscription } },
    },
    async ({ body, isAdmin: admin }, reply) => {
      if (!admin && isForAdminOnly(body)) {
        throw new HttpError(
          403,
          'Only the admin can add a webhook, name an ntfy server or topic, or leave out "topics".',
        );
      }

      return reply.code(201).send(await subscribe(db, body, { settings, admin, now: clock.now() }));
    },
  );

  api.get(
    '/subscriptions',
    {
      schema: {
        tags,
        summary: 'Subscriptions and webhooks',
        querystring: z.object({
          channel: z.enum(CHANNELS).optional(),
          after: z.uuid().optional(),
          limit: limitField(),
        }),
        response: { 200: z.object({ subscriptions: z.array(subscription), next: nextField }) },
      },
    },
    async ({ query }) => {
      const rows = await listSubscriptions(db, { ...query, limit: query.limit + 1 });
      const { items, next } = pageOf(rows, query.limit, (last) => last.id);

      return { subscriptions: items, next };
    },
  );

  api.get(
    '/subscriptions/:id',
    {
      config: perMinute(300),
      schema: { ...FOR_HOLDER, summary: 'One subscription', response: { 200: subscription } },
    },
    (request) => held(request),
  );

  api.patch(
    '/subscriptions/:id',
    {
      config: perMinute(120),
      schema: {
        ...FOR_HOLDER,
        summary: 'Replace its topics or event types',
        body: subscriptionChange,
        response: { 200: subscription },
      },
    },
    async (request) => found(await changeSubscription(db, await held(request), request.body), 'subscription'),
  );

  api.delete(
    '/subscriptions/:id',
    { config: perMinute(120), schema: { ...FOR_HOLDER, summary: 'Unsubscribe' } },
    async (request, reply) => {
      await unsubscribe(db, await held(request));

      return reply.code(204).send();
    },
  );

  api.post(
    '/subscriptions/:id/test',
    {
      config: perMinute(10),
      schema: { ...FOR_HOLDER, summary: 'Send a test', response: { 202: z.object({ eventId: z.uuid() }) } },
    },
    async (request, reply) => {
      const eventId = await sendTest(db, (await held(request)).id, clock.now());
      if (eventId) return reply.code(202).send({ eventId });

      const seconds = TEST_EVERY_MS / SECOND;
      reply.header('retry-after', seconds);
      throw new HttpError(429, `A test was just sent. Try again in ${seconds} seconds.`);
    },
  );
};
