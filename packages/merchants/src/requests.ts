import { type Queryable, lock } from '@mannerly/db';
import { hostOf } from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import * as z from 'zod';
import { fileAddress } from './addresses.ts';
import type { MerchantLink } from './links.ts';
import type { Proof } from './proof.ts';
import { MerchantRefusal } from './refusal.ts';

/** A stopped host's robots.txt is not read, so no proof can be current there. That is why `resume` needs the operator. */
export const REQUEST_KINDS = ['feed', 'sitemap', 'resume'] as const;

export const merchantRequestSchema = z.object({
  id: z.number(),
  host: z.string(),
  kind: z.enum(REQUEST_KINDS),
  url: z.string().nullable().describe('The feed or sitemap.'),
  state: z.enum(['open', 'approved', 'declined']),
  note: z.string().nullable().describe("The operator's words to the merchant."),
  askedAt: z.date(),
  provedAt: z
    .date()
    .nullable()
    .describe("When the merchant's code was last seen in robots.txt. Null once it has left."),
});

export type MerchantRequest = z.output<typeof merchantRequestSchema>;

const MOST_LISTED = 200;

/** Asks the operator for something. It replaces the link's earlier request of that kind. */
export async function askOperator(
  { db, clock }: Platform,
  link: MerchantLink,
  proof: Proof,
  { kind, address }: { kind: MerchantRequest['kind']; address: string },
): Promise<void> {
  if (kind !== 'resume' && proof.state !== 'proved') throw new MerchantRefusal('unconfirmed');

  const url = kind === 'resume' ? null : fileAddress(address, link.origin);

  // Under a new id, so that the operator never approves an address other than the one on their screen.
  await db.transaction(async (tx) => {
    await lock(tx, `merchant ${link.hash}`);
    await tx.prisma.merchantRequest.deleteMany({ where: { linkHash: link.hash, kind } });
    await tx.prisma.merchantRequest.create({
      data: { linkHash: link.hash, kind, url, askedAt: clock.now() },
    });
  });
}

async function requestsWhere(db: Queryable, where: { state: 'open' } | { linkHash: string }) {
  const rows = await db.prisma.merchantRequest.findMany({
    where,
    include: { link: true },
    orderBy: { id: 'asc' },
    take: MOST_LISTED,
  });

  return rows.map(({ link, ...row }) =>
    merchantRequestSchema.parse({ ...row, host: hostOf(link.origin), provedAt: link.provedAt }),
  );
}

/** What waits for the operator, oldest first. */
export function openMerchantRequests(db: Queryable): Promise<MerchantRequest[]> {
  return requestsWhere(db, { state: 'open' });
}

export function requestsOf(db: Queryable, link: MerchantLink): Promise<MerchantRequest[]> {
  return requestsWhere(db, { linkHash: link.hash });
}
