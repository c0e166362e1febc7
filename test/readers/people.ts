import { type Week, createInbox, startPushService, startWebhookReceiver } from '@mannerly/simweb';
import type { System } from './system.ts';

export type People = Awaited<ReturnType<typeof startPeople>>;

/** What riders follow, by the names that the truth gives them, with the topic and the query that the docs give. */
const FOLLOWED = [
  ...['city', 'rail'].map((source) => ({
    name: `operator ${source}`,
    topic: `operator:${source}`,
    query: null,
  })),
  ...[
    ['line', 'city', '4'],
    ['line', 'city', '119'],
    ['line', 'city-news', 'L-1'],
    ['line', 'rail', 'R1'],
    ['stop', 'city', 'mill'],
    ['stop', 'city', 'harbour'],
    ['stop', 'city', 'central-2'],
  ].map(([kind, source, id]) => ({
    name: `${kind} ${id}`,
    topic: `${kind}:${source}:${id}`,
    query: `${kind}=${id}`,
  })),
];

const CAN_NEVER_FIRE = ['line:city:999', 'stop:city:nowhere', 'operator:nobody', 'product:999999'];

/** Shoppers, riders and the operator's webhook. They know the system only by its API and by what it sends them. */
export async function startPeople({ now, target }: Week, system: () => System) {
  const [pushService, webhook] = await Promise.all([startPushService(), startWebhookReceiver()]);
  const inbox = createInbox(pushService.received, webhook.received, now);
  const { received } = inbox;
  const at = () => now().getTime();

  async function get(path: string) {
    const { status, body } = await system().anyone.get(`/api/v1${path}`);
    if (status !== 200) throw new Error(`${path} answered ${status}: ${JSON.stringify(body)}`);

    return body;
  }

  const asHolder = (method: string, { id, token }, payload?: object) =>
    system().app.inject({
      method,
      url: `/api/v1/subscriptions/${id}`,
      headers: { authorization: `Bearer ${token}` },
      payload,
    });

  async function follow(topics, about, canFire = true) {
    const address = pushService.subscribe();
    const request = { channel: 'web-push', address, topics, language: about.language };
    const { status, body: subscription } = await system().anyone.post('/api/v1/subscriptions', request);
    const accepted = status === 201;
    const kept = accepted && (await asHolder('GET', subscription)).json().topics.length === topics.length;

    received.follows.push({ topic: JSON.stringify(topics), canFire, accepted, kept });

    return { subscription, phone: inbox.addPhone(address.endpoint, about) };
  }

  const cards = async () => (await get('/products?limit=100')).products;

  return {
    received,
    collect: inbox.collect,
    env: pushService.env,
    webhook: { url: webhook.url, secret: webhook.secret },
    violations: () => [...pushService.violations, ...webhook.violations],

    /** Answers with how the one rider who tires of it leaves. */
    async follow() {
      for (const { name, topic } of FOLLOWED) await follow([topic], { follows: name, language: 'en' });
      for (const topic of CAN_NEVER_FIRE) await follow([topic], { follows: topic, language: 'en' }, false);

      const products = await Promise.all((await cards()).map(({ id }) => get(`/products/${id}`)));
      const topics = products.map(({ topic }) => topic);
      const targeted = products.find(({ name }) => name === target.name);

      for (const language of ['en', 'tr']) await follow(topics, { follows: 'products', language });
      await follow([{ topic: `${targeted.topic}:EUR`, threshold: target.amount }], {
        follows: 'products',
        language: 'en',
        target,
      });
      await follow(['operator:rail'], { follows: 'operator rail', language: 'pl' });
      const { subscription, phone } = await follow(['line:city:4'], { follows: 'line 4', language: 'pl' });

      return async () => {
        if ((await asHolder('DELETE', subscription)).statusCode === 204) phone.leftAt = at();
      };
    },

    async lookAtOperators() {
      received.operatorLists.push({ at: at(), ...(await get('/operators')) });
    },

    async lookAtNotices() {
      received.noticeLists.push({ at: at(), ...(await get('/notices?limit=500')) });
    },

    async lookAtLinesAndStops() {
      for (const { name, query } of FOLLOWED.filter((followed) => followed.query))
        received.noticeLists.push({
          at: at(),
          narrowedTo: name,
          ...(await get(`/notices?limit=500&${query}`)),
        });
    },

    async lookAtPunctuality() {
      for (const { source, id, name, lastDay } of (await get('/lines')).lines) {
        const { trips } = await get(`/lines/${source}/${id}/punctuality`);

        received.unmeasuredLines.push({
          name,
          onTimeShare: lastDay?.onTimeShare ?? null,
          neverSeen: trips?.neverSeen ?? null,
        });
      }
    },

    async lookAtProducts() {
      const products = [];
      for (const card of await cards()) products.push({ card, ...(await get(`/products/${card.id}`)) });

      received.productLists.push({ at: at(), products });
    },

    async lookAtHistories() {
      for (const { id, name } of await cards())
        received.histories.push({ name, ...(await get(`/products/${id}/history`)) });
    },

    async askToStop({ source, site }) {
      const { status } = await system().admin.post(`/api/v1/hosts/${site.host}/requests`, { action: 'stop' });
      if (status !== 200) throw new Error(`A request to stop was answered with ${status}.`);

      received.stops.push({ source, at: at() });
    },

    close: () => Promise.all([pushService.close(), webhook.close()]),
  };
}
