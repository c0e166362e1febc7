import { CONDUCT, type Clock, after } from '@mannerly/platform';
import { type Queryable, sql, storable } from '@mannerly/db';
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

/** Parsed copies that one process keeps. The rest are a query away. */
const PARSED_COPIES = 500;

export function createRobotsCache(db: Queryable, clock: Clock): RobotsCache {
  const parsed = new Map<string, Robots>();

  async function stored(origin: string) {
    const [row] = await db.query<RobotsFile & { fetchedAt: Date }>(sql`
      SELECT status, text, fetched_at FROM robots_files
      WHERE origin = ${origin} AND fetched_at > ${after(clock.now(), -CONDUCT.robotsMaxAge)}`);

    return row;
  }

  async function downloaded(origin: string, download: () => Promise<RobotsFile | null>) {
    const file = await download();
    if (!file) return null;

    const fetchedAt = clock.now();
    await db.query(sql`
      INSERT INTO robots_files (origin, status, text, fetched_at)
      VALUES (${origin}, ${file.status}, ${storable(file.text)}, ${fetchedAt})
      ON CONFLICT (origin) DO UPDATE
      SET status = excluded.status, text = excluded.text, fetched_at = excluded.fetched_at`);

    return { ...file, fetchedAt };
  }

  return {
    async read(origin, agent, download) {
      const key = `${agent} ${origin}`;
      const kept = parsed.get(key);
      if (kept && kept.expiresAt > clock.now()) return kept;

      const file = (await stored(origin)) ?? (await downloaded(origin, download));
      if (!file) return null;

      const robots = {
        status: file.status,
        rules: parseRobots(file.text, agent),
        expiresAt: after(file.fetchedAt, CONDUCT.robotsMaxAge),
      };

      parsed.delete(key);
      parsed.set(key, robots);
      if (parsed.size > PARSED_COPIES) parsed.delete(parsed.keys().next().value!);

      return robots;
    },
  };
}

export async function forgetOldRobots(db: Queryable, now: Date): Promise<void> {
  await db.query(sql`DELETE FROM robots_files WHERE fetched_at < ${after(now, -2 * CONDUCT.robotsMaxAge)}`);
}
