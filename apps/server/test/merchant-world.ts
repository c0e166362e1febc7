import { ALLOW_LOOPBACK, type Site, startShop } from '@mannerly/simweb';
import { managedWorld } from './managed-world.ts';

/** A world with shops whose owners use /merchants as a browser would. */
export function merchantWorld() {
  const { world, now, started, add } = managedWorld(ALLOW_LOOPBACK);
  let visitors = 0;

  /** Each comes from an address of their own, so that one test's requests do not count towards another's limits. */
  function visitor() {
    const remoteAddress = `198.51.100.${++visitors}`;

    async function send(url: string, form?: URLSearchParams | FormData) {
      const encoded = new Response(form);
      const answer = await world.app.inject({
        url,
        remoteAddress,
        method: form ? 'POST' : 'GET',
        headers: Object.fromEntries(encoded.headers),
        payload: form && Buffer.from(await encoded.arrayBuffer()),
      });
      const text = answer.body.replace(/<[^>]*>/g, ' ').replace(/\s+/g, ' ');

      return { status: answer.statusCode, headers: answer.headers, html: answer.body, text };
    }

    return {
      get: (url: string) => send(url),
      post: (url: string, fields: Record<string, string>) => send(url, new URLSearchParams(fields)),

      upload(file: string | Buffer, { shop = '', currency = '', lang = 'en' } = {}) {
        const form = new FormData();
        form.set('file', new Blob([file]), 'feed');
        form.set('shop', shop);
        form.set('currency', currency);

        return send(`/merchants/report?lang=${lang}`, form);
      },
    };
  }

  /** Someone who has asked for a code for this site, and has not put it there yet. */
  async function claimant(site: Pick<Site, 'url' | 'set'>) {
    const browser = visitor();
    const link = (await browser.post('/merchants/links', { shop: site.url })).headers.location!;
    const [line] = /# mannerly-verification: \w+/.exec((await browser.get(link)).html)!;

    return {
      link,
      line,
      page: () => browser.get(link),
      act: (action: string, value = '') => browser.post(link, { action, value }),
      publish: (text = line) =>
        site.set('/robots.txt', {
          type: 'text/plain',
          body: `User-agent: *\nDisallow: /private/\n${text}\n`,
        }),
    };
  }

  const newShop = () => started(startShop({ now, products: 3, otherPages: false }));

  async function provedShop() {
    const shop = await newShop();
    const owner = await claimant(shop);
    owner.publish();
    await owner.act('check');

    return { shop, owner };
  }

  return { world, now, started, add, visitor, claimant, newShop, provedShop };
}
