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
  const isAppPage = /^\/($|products\/|notices|map|lines|alerts)/.test(new URL(url).pathname);

  if (mode === 'navigate' && isAppPage) event.respondWith(shellFor(event.request));
});

export {};
