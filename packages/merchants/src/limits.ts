import { InputError, SECOND } from '@mannerly/platform';
import {
  LONGEST_DELAY_MS,
  type OwnerRequest,
  type OwnerRequests,
  hostOf,
  pathPatterns,
  readOwnerRequests,
  recordOwnerRequest,
} from '@mannerly/fetcher';
import type { Platform } from '@mannerly/polling';
import type { MerchantLink } from './links.ts';
import type { Proof } from './proof.ts';
import { MerchantRefusal } from './refusal.ts';

/** Every lease renewal carries the list. */
export const MOST_EXCLUDED = 200;
const LONGEST_PATH = 500;

/** What a merchant can change without the operator, with the form's value as typed. */
export interface TypedLimit {
  action: 'slow' | 'exclude' | 'include' | 'stop';
  value: string;
}

function delayOf(seconds: string): number {
  const delayMs = Math.round(Number(seconds.replace(',', '.')) * SECOND);
  if (seconds.trim() === '' || !(delayMs >= 0 && delayMs <= LONGEST_DELAY_MS))
    throw new MerchantRefusal('delay');

  return delayMs;
}

function pathsOf(host: string, lines: string, { excluded }: OwnerRequests): string[] {
  try {
    const paths = pathPatterns(host, lines.split('\n'));
    const fits = new Set([...excluded, ...paths]).size <= MOST_EXCLUDED;
    if (fits && paths.every((path) => path.length <= LONGEST_PATH)) return paths;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }

  throw new MerchantRefusal('paths');
}

function requestOf(host: string, { action, value }: TypedLimit, before: OwnerRequests): OwnerRequest {
  switch (action) {
    case 'slow':
      return { action, delayMs: delayOf(value) };
    case 'exclude':
      return { action, paths: pathsOf(host, value, before) };
    case 'include':
      return { action, paths: [value] };
    case 'stop':
      return { action };
  }
}

/** Slows, excludes or stops the bots at the merchant's host. Lifting a limit takes a proof that is current. */
export async function setLimit(
  { db, clock }: Platform,
  link: MerchantLink,
  proof: Proof,
  typed: TypedLimit,
): Promise<void> {
  const host = hostOf(link.origin);
  const before = await readOwnerRequests(db, host);
  const request = requestOf(host, typed, before);
  const lifts =
    request.action === 'include' || (request.action === 'slow' && request.delayMs < before.delayMs);
  if (lifts && proof.state !== 'proved') throw new MerchantRefusal('unconfirmed');

  await recordOwnerRequest(db, host, request, clock.now());
  if (request.action === 'stop')
    await db.prisma.merchantRequest.deleteMany({ where: { linkHash: link.hash, kind: 'resume' } });
}
