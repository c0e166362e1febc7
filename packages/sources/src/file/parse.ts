import { webhookEntry } from '@mannerly/alerts';
import { BOTS, type Env, InputError, referencesIn } from '@mannerly/platform';
import type { BotNames } from '@mannerly/fetcher';
import * as z from 'zod';
import type { SourceEntry } from '@mannerly/polling';
import type { SourceKind } from '../kind.ts';
import { type Operator, operatorSchema } from '../operator.ts';
import { type Fault, check, describeFault } from './explain.ts';
import { label } from './fields.ts';
import { readYaml } from './read-yaml.ts';

const MOST_FAULTS_SHOWN = 20;

const bot = z.strictObject({
  name: z
    .string()
    .regex(/^[A-Za-z_-]{1,64}$/, 'may hold only the letters A to Z, - and _, or robots.txt could not name it')
    .optional(),
  version: label.pipe(z.string().regex(/^[\w.-]+$/, 'must look like 1.0')).optional(),
});

export interface SourcesFile {
  operator: Operator;
  bots: BotNames;
  sources: { kind: SourceKind; entry: SourceEntry }[];
  webhooks: z.output<typeof webhookEntry>[];
}

function fileSchema(kinds: SourceKind[]) {
  return z.strictObject({
    operator: operatorSchema.default({}),
    bots: z.strictObject(Object.fromEntries(BOTS.map((name) => [name, bot.optional()]))).default({}),
    ...Object.fromEntries(kinds.map((kind) => [kind.section, z.array(kind.entry).default([])])),
    webhooks: z.array(webhookEntry).default([]),
  });
}

function unsetVariables(value: unknown, env: Env, path: PropertyKey[] = []): Fault[] {
  if (typeof value === 'string') {
    return referencesIn(value)
      .filter((name) => !env[name]?.trim())
      .map((name) => ({
        path,
        message: `uses \${${name}}, which is not set; set it in .env or the environment`,
      }));
  }
  if (typeof value !== 'object' || value === null) return [];

  return Object.entries(value).flatMap(([key, inner]) =>
    unsetVariables(inner, env, [...path, Array.isArray(value) ? Number(key) : key]),
  );
}

function repeats(sources: (SourcesFile['sources'][number] & { path: PropertyKey[] })[]): Fault[] {
  const owners = new Map<string, string>();

  return sources.flatMap(({ kind, entry, path }) => {
    const { site } = kind.describe(entry);
    const twin = site && owners.get(`site ${site}`);

    if (owners.has(`id ${entry.id}`)) {
      return [{ path: [...path, 'id'], message: `repeats "${entry.id}"; give each source its own id` }];
    }
    if (twin)
      return [{ path: [...path, 'url'], message: `is the same site as "${twin}"; keep one of the two` }];

    owners.set(`id ${entry.id}`, entry.id).set(`site ${site}`, entry.id);
    return [];
  });
}

/** Reads sources.yaml, or throws a message that names each fault's line, key and fix. */
export function parseSourcesFile(
  text: string,
  { name, kinds, env }: { name: string; kinds: SourceKind[]; env: Env },
): SourcesFile {
  const yaml = readYaml(text, name);

  function refuse(faults: Fault[]): never {
    const lines = faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map((fault) => `${yaml.placeOf(fault.path)}: ${describeFault(fault)}`);
    const more = faults.length > lines.length ? [`… and ${faults.length - lines.length} more`] : [];

    throw new InputError([...lines, ...more].join('\n'));
  }

  const checked = check(fileSchema(kinds), yaml.value);
  if ('faults' in checked) refuse(checked.faults);

  const sections = checked.data as unknown as Record<string, SourceEntry[]>;
  const sources = kinds.flatMap((kind) =>
    sections[kind.section]!.map((entry, index) => ({ kind, entry, path: [kind.section, index] })),
  );

  const faults = [...repeats(sources), ...unsetVariables(checked.data, env)];
  if (faults.length > 0) refuse(faults);

  const { operator: who, bots, webhooks } = checked.data;

  return { operator: who, bots, webhooks, sources };
}

/** One source from anywhere but the file, held to the same rules. */
export function parseEntry<Entry extends SourceEntry>(
  kind: SourceKind<Entry>,
  value: unknown,
  env: Env,
): Entry {
  const checked = check(kind.entry, value);
  const faults = 'faults' in checked ? checked.faults : unsetVariables(checked.data, env);
  if ('data' in checked && faults.length === 0) return checked.data;

  throw new InputError(faults.map((fault) => describeFault(fault, 'This source')).join('\n'));
}
