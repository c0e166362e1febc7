import { MINUTE } from '@mannerly/platform';
import {
  type MerchantLink,
  MerchantRefusal,
  type Proof,
  REQUEST_KINDS,
  askOperator,
  checkProof,
  createLink,
  findLink,
  opensShop,
  setLimit,
  shopRecord,
} from '@mannerly/merchants';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as z from 'zod';
import { languageOf, sendPage } from '../bot/frame.ts';
import { found } from '../http/errors.ts';
import { PUBLIC, type Routes } from '../http/route.ts';
import { proofPage } from './proof-page.ts';
import { shopPage } from './shop-page.ts';
import { viewFor } from './view.ts';

/** Each link lets a stranger have one site's robots.txt read, so this bounds the sites. */
const NEW_LINKS = { max: 20, timeWindow: 10 * MINUTE };
const USES = { max: 60, timeWindow: MINUTE };

const params = z.object({ secret: z.string() });
const change = z.object({
  action: z.enum(['check', 'slow', 'exclude', 'include', 'stop', ...REQUEST_KINDS]),
  value: z.string().default(''),
});

type LinkRequest = FastifyRequest<{ Params: z.output<typeof params> }>;

const pathOf = (secret: string) => `/merchants/shop/${secret}`;

/** After a form, so that reloading the page does not send it again. */
function redirectTo(reply: FastifyReply, secret: string, section = '') {
  return reply.redirect(`${pathOf(secret)}?lang=${languageOf(reply.request)}${section}`, 303);
}

export const privateLinkRoutes: Routes = (app, platform) => {
  const { db, clock } = platform;
  const config = { ...PUBLIC, rateLimit: USES };
  const linkOf = async (request: LinkRequest) =>
    found(await findLink(db, request.params.secret, clock.now()), 'link');

  async function pageOf(
    request: LinkRequest,
    link: MerchantLink,
    proof: Proof | null,
    { after, refusal }: { after?: bigint; refusal?: MerchantRefusal } = {},
  ) {
    const view = await viewFor(db, request);
    const path = pathOf(request.params.secret);
    if (!proof || !opensShop(proof)) return proofPage(view, path, link, proof);

    const now = clock.now();
    const shop = { ...(await shopRecord(db, link, now, after)), path, proof, now };

    return shopPage(view, shop, refusal && view.words.refusals[refusal.reason]);
  }

  /** Makes the change, and answers with the part of the page that shows it. */
  async function make(link: MerchantLink, proof: Proof, { action, value }: z.output<typeof change>) {
    switch (action) {
      case 'check':
        return '';
      case 'feed':
      case 'sitemap':
      case 'resume':
        await askOperator(platform, link, proof, { kind: action, address: value });
        return '#name';
      default:
        await setLimit(platform, link, proof, { action, value });
        return '#limits';
    }
  }

  app.post(
    '/merchants/links',
    { config: { ...PUBLIC, rateLimit: NEW_LINKS }, schema: { body: z.object({ shop: z.string() }) } },
    async ({ body }, reply) => redirectTo(reply, await createLink(db, body.shop, clock.now())),
  );

  app.get(
    pathOf(':secret'),
    {
      config,
      schema: {
        params,
        querystring: z.looseObject({
          after: z
            .string()
            .regex(/^\d{1,18}$/)
            .default('0'),
        }),
      },
    },
    async (request, reply) => {
      const link = await linkOf(request);
      // Until the merchant says that the code is in place, a look would only cache a copy without it.
      const proof = link.provedAt && (await checkProof(platform, link));

      return sendPage(reply, await pageOf(request, link, proof, { after: BigInt(request.query.after) }));
    },
  );

  app.post(pathOf(':secret'), { config, schema: { params, body: change } }, async (request, reply) => {
    const link = await linkOf(request);
    const proof = await checkProof(platform, link);
    if (!opensShop(proof)) return sendPage(reply.code(403), await pageOf(request, link, proof));

    try {
      return redirectTo(reply, request.params.secret, await make(link, proof, request.body));
    } catch (refusal) {
      if (!(refusal instanceof MerchantRefusal)) throw refusal;

      return sendPage(reply.code(400), await pageOf(request, link, proof, { refusal }));
    }
  });
};
