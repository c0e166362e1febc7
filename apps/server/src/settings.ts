import { type Env, listOf, readEnv, wholeNumber } from '@mannerly/platform';
import ipaddr from 'ipaddr.js';
import * as z from 'zod';

const NAMED_RANGES = ['loopback', 'linklocal', 'uniquelocal'];

const VARIABLES = {
  MANNERLY_TRUSTED_PROXIES: listOf(
    (proxy) =>
      NAMED_RANGES.includes(proxy) ||
      (/[.:]/.test(proxy) && (ipaddr.isValid(proxy) || ipaddr.isValidCIDR(proxy))),
    'must be addresses or CIDR ranges separated by commas, such as 127.0.0.1,10.0.0.0/8.',
  ),
  MANNERLY_CORS_ORIGINS: listOf(
    (origin) => origin === '*' || URL.parse(origin)?.origin === origin,
    'must be * or origins separated by commas, such as https://app.example (no path, no final slash).',
  ),
  MANNERLY_REQUESTS_PER_MINUTE: wholeNumber(1, 1_000_000_000).default(3000),
  MANNERLY_WORK_SECONDS_PER_MINUTE: wholeNumber(1, 1_000_000_000).default(6),
  MANNERLY_TILE_URL: z
    .string()
    .regex(
      /^https?:\/\/(\{s\}\.)?[\w.-]+(:\d+)?\/(?=.*\{z\})(?=.*\{x\})(?=.*\{y\})\S+$/,
      'must look like https://tiles.example/{z}/{x}/{y}.png.',
    )
    .optional(),
  MANNERLY_TILE_ATTRIBUTION: z.string().optional(),
};

export type ServerSettings = ReturnType<typeof readServerSettings>;

export function readServerSettings(env: Env) {
  const given = readEnv(env, VARIABLES);

  return {
    trustedProxies: given.MANNERLY_TRUSTED_PROXIES,
    corsOrigins: given.MANNERLY_CORS_ORIGINS,
    requestsPerMinute: given.MANNERLY_REQUESTS_PER_MINUTE,
    workSecondsPerMinute: given.MANNERLY_WORK_SECONDS_PER_MINUTE,
    tiles: given.MANNERLY_TILE_URL
      ? { url: given.MANNERLY_TILE_URL, attribution: given.MANNERLY_TILE_ATTRIBUTION ?? null }
      : null,
  };
}
