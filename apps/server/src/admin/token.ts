import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { DAY } from '@mannerly/platform';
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
  newSession(): string;
  isSession(given: string): boolean;
}

/** A session is its expiry, signed. So any server can check it, and changing the token ends every session. */
export async function openCredentials(platform: Platform): Promise<Credentials> {
  const { db, clock } = platform;
  const token = await adminToken(platform);
  // With this in the key, a stolen cookie does not help to guess a weak token.
  const salt = await valueOrCreate(db, 'session-salt', () => randomBytes(32).toString('base64url'));

  function sessionUntil(time: number): string {
    return `${time}.${createHmac('sha256', salt.value + token.value)
      .update(String(time))
      .digest('base64url')}`;
  }

  return {
    isToken: (given) => same(given, token.value),
    newSession: () => sessionUntil(clock.now().getTime() + SESSION_MS),

    isSession(given) {
      const until = parseInt(given, 10);

      return until > clock.now().getTime() && same(given, sessionUntil(until));
    },
  };
}
