/// <reference lib="webworker" />

declare const self: ServiceWorkerGlobalScope;

interface Push {
  type: string;
  tag: string;
  title: string;
  body: string;
  url: string | null;
  source: string | null;
  licence: { name: string } | null;
}

const CACHE = 'pages';
const SHELL = '/';

self.addEventListener('install', () => void self.skipWaiting());

self.addEventListener('push', (event) => {
  const { type, tag, title, body, url, source, licence } = event.data!.json() as Push;
  const credit = [source, licence?.name].filter(Boolean).join(' · ');
  const ownPage = type === 'notice' || type === 'disruption' ? '/notices' : '/alerts';

  // A newer state replaces the older one with its tag, and `renotify` makes that heard.
  const options = {
    body: [body, credit].filter(Boolean).join('\n'),
    tag,
    renotify: Boolean(tag),
    icon: '/icon-192.png',
    data: url && /^https?:\/\//i.test(url) ? url : ownPage,
  };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data as string));
});

// The pages' own client is not used, because a service worker that imports anything needs a newer browser.
function post(path: string, body: object): Promise<Response> {
  return fetch(`/api/v1${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
}

/** Subscribes the browser's new push address to what the page last saved. The old one is dropped when it is refused. */
async function subscribeAgain(): Promise<void> {
  const saved = await caches.match('/wishes', { cacheName: 'alerts' });
  if (!saved) return;

  const channels = await fetch('/api/v1/channels');
  const { webPush } = (await channels.json()) as { webPush: { publicKey: string } };
  const address = await self.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: webPush.publicKey,
  });
  const wishes = (await saved.json()) as { topics: { topic: string }[] };

  // One topic that is gone would have the whole list refused.
  const names = wishes.topics.map(({ topic }) => topic);
  const current = (await (await post('/topics/current', { topics: names })).json()) as {
    topics: (string | null)[];
  };
  const topics = wishes.topics.filter((_, index) => current.topics[index]);

  await post('/subscriptions', { ...wishes, topics, channel: 'web-push', address });
}

self.addEventListener('pushsubscriptionchange', (event) => event.waitUntil(subscribeAgain()));

/** Keeps the last page shell, so that the installed app opens in a tunnel and says that it is offline. */
async function shellFor(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE);

  try {
    const response = await fetch(request);
    if (response.ok) await cache.put(SHELL, response.clone());

    return response;
  } catch {
    return (await cache.match(SHELL)) ?? Response.error();
  }
}

self.addEventListener('fetch', (event) => {
  const { mode, url } = event.request;
  const isAppPage = /^\/($|products\/|search|categories|brands|stores|notices|map|lines|stops|alerts)/.test(
    new URL(url).pathname,
  );

  if (mode === 'navigate' && isAppPage) event.respondWith(shellFor(event.request));
});

export {};
