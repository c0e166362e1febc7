import { createHash, randomBytes } from 'node:crypto';
import { DAY, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { shopOrigin } from './addresses.ts';

/** How long a link is kept while its code is not in robots.txt. */
export const UNPROVED_KEPT_MS = 7 * DAY;

export interface MerchantLink {
  hash: string;
  origin: string;
  provedAt: Date | null;
  expiresAt: Date | null;
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** What the merchant puts in robots.txt. Anyone can read it there, and it gives away nothing of the link. */
export function codeOf({ hash }: MerchantLink): string {
  return hashOf(hash).slice(0, 32);
}

/** Makes a link for a shop and answers with its secret, which is never stored. Nothing is fetched. */
export async function createLink(db: Queryable, shopAddress: string, now: Date): Promise<string> {
  const origin = shopOrigin(shopAddress);
  const secret = randomBytes(32).toString('base64url');

  await db.prisma.merchantLink.deleteMany({ where: { expiresAt: { lte: now } } });
  await db.prisma.merchantLink.create({
    data: { hash: hashOf(secret), origin, expiresAt: after(now, UNPROVED_KEPT_MS) },
  });

  return secret;
}

export function findLink(db: Queryable, secret: string, now: Date): Promise<MerchantLink | null> {
  return db.prisma.merchantLink.findFirst({
    where: { hash: hashOf(secret), OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
  });
}
