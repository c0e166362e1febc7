import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { DAY, after } from '@mannerly/platform';
import { valueOrCreate } from '@mannerly/db';
import type { Platform } from '@mannerly/polling';

export const SESSION_MS = 7 * DAY;

/** The operator's own token, or else one that is generated once and shared by the whole fleet. */
export async function adminToken({ db, settings }: Platform): Promise<{ value: string; created: boolean }> {
  if (settings.adminToken) return { value: settings.adminToken, created: false };

  return valueOrCreate(db, 'admin-token', () => randomBytes(24).toString('base64url'));
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function same(a: string, b: string): boolean {
  return timingSafeEqual(digest(a), digest(b));
}

export interface Credentials {
  isToken(given: string): boolean;
  /** Answers with the cookie's value. */
  startSession(): Promise<string>;
  isSession(cookie: string): Promise<boolean>;
  endSession(cookie: string): Promise<void>;
}

/** Sessions are rows, so any server can check or end one. Their hashes depend on the token, so changing it ends them all. */
export async function openCredentials(platform: Platform): Promise<Credentials> {
  const { db, clock } = platform;
  const sessions = db.prisma.adminSession;
  const token = await adminToken(platform);
  const hashOf = (cookie: string) => createHmac('sha256', token.value).update(cookie).digest('base64url');

  return {
    isToken: (given) => same(given, token.value),

    async startSession() {
      const cookie = randomBytes(32).toString('base64url');
      await sessions.deleteMany({ where: { expiresAt: { lte: clock.now() } } });
      await sessions.create({ data: { hash: hashOf(cookie), expiresAt: after(clock.now(), SESSION_MS) } });

      return cookie;
    },

    isSession: async (cookie) =>
      (await sessions.count({ where: { hash: hashOf(cookie), expiresAt: { gt: clock.now() } } })) > 0,

    async endSession(cookie) {
      await sessions.deleteMany({ where: { hash: hashOf(cookie) } });
    },
  };
}
