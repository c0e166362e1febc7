import { CONDUCT, DAY, InputError, MINUTE, SECOND, after } from '@mannerly/platform';
import { hostOf, readOwnerRequests } from '@mannerly/fetcher';
import { type Platform, gapEnd, noteSingleRead, waitForLane } from '@mannerly/polling';
import { cachedRobots } from '@mannerly/robots';
import { type MerchantLink, UNPROVED_KEPT_MS, codeOf } from './links.ts';

/** How long the last proof stands while robots.txt cannot be read. A shop that is down or refuses us can still stop us. */
const PROOF_STANDS_MS = 7 * DAY;
/** A failure is not cached, so without this gap strangers could have us ask a failing site again and again. */
const BETWEEN_TRIES_MS = MINUTE;
const WAIT_FOR_LANE_MS = 5 * SECOND;

export type Proof =
  /** The code is in the current copy of robots.txt. */
  | { state: 'proved' }
  /** It was there when we last could read the file. Good for asking less of us, and not for more. */
  | { state: 'unconfirmed' }
  /** The current copy lacks it. The file is read again no sooner than `nextReadAt`. */
  | { state: 'missing'; nextReadAt: Date }
  | { state: 'unreadable' };

async function fetchIntoCache(platform: Platform, origin: string): Promise<void> {
  const { db, clock } = platform;
  const url = `${origin}/robots.txt`;
  const turn = await waitForLane(platform, hostOf(origin), 'crawl', WAIT_FOR_LANE_MS).catch(
    (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    },
  );
  if (!turn) return;

  try {
    if (await gapEnd(db, url, clock.now())) return;

    await noteSingleRead(db, url, after(clock.now(), BETWEEN_TRIES_MS));
    await turn.robotsForStranger(origin);
  } finally {
    await turn.end();
  }
}

async function currentRobots(platform: Platform, origin: string) {
  const cached = () => cachedRobots(platform.db, origin, platform.clock.now());
  const file = (await cached()) ?? (await fetchIntoCache(platform, origin).then(cached));

  // These mean "no rules" to some of the bots, but say nothing of what the file holds.
  return file && file.status !== 401 && file.status !== 403 ? file : null;
}

/** At a stopped host it stands for good, because not even robots.txt is read there and the merchant may want us back. */
async function lastProofStands(
  { db, clock }: Platform,
  { origin, provedAt }: MerchantLink,
): Promise<boolean> {
  if (!provedAt) return false;

  return (
    after(provedAt, PROOF_STANDS_MS) > clock.now() || (await readOwnerRequests(db, hostOf(origin))).stopped
  );
}

/** Looks for the link's code in the shop's robots.txt, through the shared cache, and stores what it finds. */
export async function checkProof(platform: Platform, link: MerchantLink): Promise<Proof> {
  const file = await currentRobots(platform, link.origin);
  const now = platform.clock.now();

  if (!file) return { state: (await lastProofStands(platform, link)) ? 'unconfirmed' : 'unreadable' };

  const isProved = file.text.includes(codeOf(link));

  await platform.db.prisma.merchantLink.updateMany({
    where: { hash: link.hash },
    data: isProved
      ? { provedAt: file.fetchedAt, expiresAt: null }
      : { provedAt: null, expiresAt: link.expiresAt ?? after(now, UNPROVED_KEPT_MS) },
  });

  return isProved
    ? { state: 'proved' }
    : { state: 'missing', nextReadAt: after(file.fetchedAt, CONDUCT.robotsMaxAge) };
}

export function opensShop(proof: Proof): boolean {
  return proof.state === 'proved' || proof.state === 'unconfirmed';
}
