import { resolve } from 'node:path';
import ipaddr from 'ipaddr.js';
import * as z from 'zod';
import { InputError } from './errors.ts';

export type Env = Record<string, string | undefined>;

/** Checks environment variables against a schema. A blank one counts as unset. Values are never echoed. */
export function readEnv<Shape extends z.ZodRawShape>(env: Env, shape: Shape): z.output<z.ZodObject<Shape>> {
  const given = Object.fromEntries(Object.keys(shape).map((key) => [key, env[key]?.trim() || undefined]));
  const result = z.object(shape).safeParse(given);
  if (result.success) return result.data;

  const faults = result.error.issues.map((issue) => `${String(issue.path[0])} ${issue.message}`);
  throw new InputError([...new Set(faults)].join('\n'));
}

export function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}.`;

  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

/** Items separated by commas or spaces. Unset, it is empty. */
export function listOf(isValid: (item: string) => boolean, error: string) {
  return z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .refine((list) => list.every(isValid), error)
    .default([]);
}

const CONTACT_HINT =
  'must be a web address or an e-mail address in plain ASCII, such as https://example.org/bot.';

const contact = z
  .string()
  .regex(/^(https?:\/\/[^/]+\S*|[^@]+@[^@]+\.[^@]+)$/, CONTACT_HINT)
  // It stands inside the User-Agent's comment, which spaces, brackets and semicolons would break.
  .regex(/^[!-'*-:<-~]+$/, CONTACT_HINT);

const VARIABLES = {
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must look like postgres://user:password@host:5432/database.')
    .optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must look like redis://host:6379.' }).optional(),
  MANNERLY_QUEUE_PREFIX: z
    .string()
    .regex(/^[\w-]+$/, 'may hold only letters, digits, - and _.')
    .default('mannerly'),
  MANNERLY_DATA_DIR: z.string().default('data'),
  MANNERLY_DB_CONNECTIONS: wholeNumber(2, 100).default(5),
  MANNERLY_CONTACT: contact.optional(),
  MANNERLY_ADMIN_TOKEN: z.string().optional(),
  MANNERLY_ALLOW_NETWORKS: listOf(
    (range) => ipaddr.isValidCIDR(range),
    'must be CIDR ranges separated by commas, such as 10.0.0.0/8,127.0.0.1/32.',
  ),
  MANNERLY_PUBLIC_URL: z
    .url({ protocol: /^https?$/, error: 'must look like https://example.org.' })
    .optional(),
  MANNERLY_WORKER_CONCURRENCY: wholeNumber(1, 1000).default(64),
  MANNERLY_TURNS_PER_SECOND: wholeNumber(1, 100_000).default(500),
  MANNERLY_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent.')
    .default('info'),
  NODE_ENV: z
    .string()
    .regex(/^[\w.-]+$/, 'must be one word, such as production.')
    .default('development'),
  PORT: wholeNumber(0, 65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
};

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(env: Env) {
  const given = readEnv(env, VARIABLES);

  if (given.REDIS_URL && !given.DATABASE_URL) {
    throw new InputError('REDIS_URL needs DATABASE_URL. Set both, or unset REDIS_URL to run embedded.');
  }

  return {
    /** For settings that one package owns, and for the secrets that sources name. */
    env,
    databaseUrl: given.DATABASE_URL ?? null,
    databaseConnections: given.MANNERLY_DB_CONNECTIONS,
    redisUrl: given.REDIS_URL ?? null,
    queuePrefix: given.MANNERLY_QUEUE_PREFIX,
    dataDir: resolve(given.MANNERLY_DATA_DIR),
    contact: given.MANNERLY_CONTACT ?? null,
    adminToken: given.MANNERLY_ADMIN_TOKEN ?? null,
    allowNetworks: given.MANNERLY_ALLOW_NETWORKS,
    publicUrl: given.MANNERLY_PUBLIC_URL?.replace(/\/+$/, '') ?? null,
    workerConcurrency: given.MANNERLY_WORKER_CONCURRENCY,
    turnsPerSecond: given.MANNERLY_TURNS_PER_SECOND,
    logLevel: given.MANNERLY_LOG_LEVEL,
    environment: given.NODE_ENV,
    port: given.PORT,
    host: given.HOST,
  };
}
