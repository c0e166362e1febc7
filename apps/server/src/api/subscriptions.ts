import {
  CHANNELS,
  MOST_TOPICS,
  TEST_EVERY_MS,
  changeSubscription,
  findByAddress,
  findSubscription,
  generatedSecretOf,
  isForAdminOnly,
  isFull,
  listSubscriptions,
  readAlertSettings,
  sendTest,
  subscribe,
  subscriptionChange,
  subscriptionRequest,
  topicName,
  unsubscribe,
  vapidKeys,
} from '@mannerly/alerts';
import { DAY, MINUTE, SECOND } from '@mannerly/platform';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { bearerOf } from '../admin/guard.ts';
import { HttpError, found } from '../http/errors.ts';
import { PUBLIC, type Routes, limitField, nextField, pageOf } from '../http/route.ts';
import { channels, newSubscription, subscription } from './subscriptions-answers.ts';
import { currentTopics, followable } from './subscriptions-topics.ts';

/** Many phones can share one address, so this is far more than one person needs. */
const NEW_A_DAY = 500;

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

  const countNew = api.createRateLimit({ max: NEW_A_DAY, timeWindow: DAY });

  async function makeRoom(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const counted = await countNew(request);
    if (!counted.isAllowed && counted.isExceeded) {
      reply.header('retry-after', counted.ttlInSeconds);
      throw new HttpError(429, `One address may add ${NEW_A_DAY} subscriptions a day.`);
    }
    if (await isFull(db, settings))
      throw new HttpError(
        503,
        'This site takes no more subscribers. Its operator can raise MANNERLY_MOST_SUBSCRIPTIONS.',
      );
  }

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
    '/topics/current',
    {
      config: perMinute(300),
      schema: {
        tags,
        summary: 'What topics are called now, after merges and renames',
        body: z.strictObject({ topics: z.array(topicName).max(MOST_TOPICS) }),
        response: {
          200: z.object({
            topics: z
              .array(z.string().nullable())
              .describe('In the order given. Null for one that can never fire.'),
          }),
        },
      },
    },
    async ({ body }) => {
      const current = await currentTopics(db, body.topics, { admin: false, channel: 'web-push' });

      return { topics: body.topics.map((topic) => current.get(topic) ?? null) };
    },
  );

  api.post(
    '/subscriptions',
    {
      config: perMinute(30),
      schema: { tags, summary: 'Subscribe', body: subscriptionRequest, response: { 201: newSubscription } },
    },
    async (request, reply) => {
      const { body, isAdmin: admin } = request;
      if (!admin && isForAdminOnly(body)) {
        throw new HttpError(
          403,
          'Only the admin can add a webhook, name an ntfy server or topic, or leave out "topics".',
        );
      }

      const stored = await findByAddress(db, body, settings);
      const topics = await followable(db, body, { admin, channel: body.channel, held: stored?.topics ?? [] });
      if (!admin && !stored) await makeRoom(request, reply);

      return reply
        .code(201)
        .send(await subscribe(db, { ...body, topics }, { settings, admin, now: clock.now() }));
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
        summary: 'Replace its topics, event types, language, hours or address',
        body: subscriptionChange,
        response: { 200: subscription },
      },
    },
    async (request) => {
      const { body, isAdmin: admin } = request;
      const stored = await held(request);
      const { channel, events } = stored;
      if (body.address && channel === 'webhook' && !admin)
        throw new HttpError(403, "Only the admin can change a webhook's address.");

      const topics = await followable(db, { events, ...body }, { admin, channel, held: stored.topics });
      const changed = await changeSubscription(
        db,
        stored,
        { ...body, topics },
        { settings, now: clock.now() },
      );

      return found(changed, 'subscription');
    },
  );

  api.get(
    '/subscriptions/:id/secret',
    {
      schema: {
        tags,
        summary: 'The secret that was made for a webhook in the file that has none',
        params: FOR_HOLDER.params,
        response: { 200: z.object({ secret: z.string() }) },
      },
    },
    async ({ params }) => ({ secret: found(await generatedSecretOf(db, params.id), 'generated secret') }),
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
