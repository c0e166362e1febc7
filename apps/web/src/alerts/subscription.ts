import type { NewSubscription } from '@mannerly/alerts';
import { ApiError, request } from '../api/client.ts';
import { currentLanguage } from '../language/language.tsx';
import { type Device, type Follow, readDevice, updateDevice } from './device.ts';

function nullIfUnknown(error: unknown): null {
  if (error instanceof ApiError && error.status === 404) return null;
  throw error;
}

/** The service worker cannot read `localStorage`, and needs this to subscribe again when the push address changes. */
async function leaveForServiceWorker(wishes: object | null): Promise<void> {
  const cache = await caches.open('alerts');

  await (wishes ? cache.put('/wishes', new Response(JSON.stringify(wishes))) : cache.delete('/wishes'));
}

/** A 404 only says that the token is no good, as after a lost answer. The subscription is then found by its address. */
async function put({ holder, address }: Device, wishes: object): Promise<Device['holder']> {
  const isKnown =
    holder &&
    (await request('PATCH', `/subscriptions/${holder.id}`, { ...wishes, address }, holder.token).catch(
      nullIfUnknown,
    ));
  if (isKnown) return holder;
  if (!address) return null;

  const body = { ...wishes, channel: 'web-push', address };
  const { id, token } = await request<NewSubscription>('POST', '/subscriptions', body);

  return { id, token: token! };
}

/** Makes the server hold exactly these follows and hours, whatever it held before, and only then shows them. Safe to repeat. */
export async function saveFollows(follows: Follow[], hours = readDevice().hours ?? null): Promise<void> {
  const topics = follows
    .filter(({ isGone }) => !isGone)
    .map(({ topic, threshold }) => ({ topic, threshold }));
  const wishes = { topics, hours, language: currentLanguage() };
  const holder = await put(readDevice(), wishes);
  const isLeaving = follows.length === 0;

  if (isLeaving && holder)
    await request('DELETE', `/subscriptions/${holder.id}`, undefined, holder.token).catch(nullIfUnknown);

  updateDevice({
    follows,
    hours,
    change: undefined,
    ...(isLeaving ? { holder: null, address: undefined } : { holder }),
  });
  await leaveForServiceWorker(isLeaving ? null : wishes).catch(console.warn);
}

/** The follows under the names that their topics have now, such as a product's after a merge. */
export async function withCurrentTopics(follows: Follow[]): Promise<Follow[]> {
  const asked = { topics: follows.map(({ topic }) => topic) };
  const { topics } = await request<{ topics: (string | null)[] }>('POST', '/topics/current', asked);
  const renamed = follows.map((each, index) => ({
    ...each,
    topic: topics[index] ?? each.topic,
    isGone: !topics[index],
  }));

  return [...new Map(renamed.map((each) => [each.topic, each])).values()];
}
