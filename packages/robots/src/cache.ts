import { CONDUCT, type Clock, after } from '@mannerly/platform';
import type { Queryable } from '@mannerly/db';
import { type RobotsRules, parseRobots } from './rules.ts';

/** A site's answer about robots.txt. Any status but 2xx comes with no text, and so no rules. */
export interface RobotsFile {
  status: number;
  text: string;
}

export interface Robots {
  status: number;
  rules: RobotsRules;
  expiresAt: Date;
}

export interface RobotsCache {
  /** `download` runs when no worker has a fresh copy. If it yields nothing, nothing is cached. */
  read(origin: string, agent: string, download: () => Promise<RobotsFile | null>): Promise<Robots | null>;
}

/** One process keeps parsed copies of this much text, so thousands of small files or a few huge ones. The rest are a query away. */
const KEPT_CHARACTERS = 4_000_000;
/** What a copy costs besides its text. */
const OVERHEAD = 1000;

/** The fleet's copy of an origin's file, if it is fresh enough to go by. */
export function cachedRobots(db: Queryable, origin: string, now: Date) {
  return db.prisma.robotsFile.findUnique({
    where: { origin, fetchedAt: { gt: after(now, -CONDUCT.robotsMaxAge) } },
  });
}

export function createRobotsCache(db: Queryable, clock: Clock): RobotsCache {
  const parsed = new Map<string, Robots & { size: number }>();
  let keptSize = 0;

  function forget(key: string) {
    keptSize -= parsed.get(key)?.size ?? 0;
    parsed.delete(key);
  }

  async function downloaded(origin: string, download: () => Promise<RobotsFile | null>) {
    const file = await download();
    if (!file) return null;

    const row = { status: file.status, text: file.text, fetchedAt: clock.now() };
    await db.prisma.robotsFile.upsert({
      where: { origin },
      create: { origin, ...row },
      update: row,
      select: { origin: true },
    });

    return row;
  }

  return {
    async read(origin, agent, download) {
      const key = `${agent} ${origin}`;
      const kept = parsed.get(key);
      if (kept && kept.expiresAt > clock.now()) return kept;

      const file = (await cachedRobots(db, origin, clock.now())) ?? (await downloaded(origin, download));
      if (!file) return null;

      const robots = {
        status: file.status,
        rules: parseRobots(file.text, agent),
        expiresAt: after(file.fetchedAt, CONDUCT.robotsMaxAge),
        size: file.text.length + OVERHEAD,
      };

      forget(key);
      parsed.set(key, robots);
      keptSize += robots.size;
      while (keptSize > KEPT_CHARACTERS) forget(parsed.keys().next().value!);

      return robots;
    },
  };
}

export async function forgetOldRobots(db: Queryable, now: Date): Promise<void> {
  await db.prisma.robotsFile.deleteMany({
    where: { fetchedAt: { lt: after(now, -2 * CONDUCT.robotsMaxAge) } },
  });
}
