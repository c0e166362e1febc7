import { webhookEntry } from '@mannerly/alerts';
import { type Env, InputError, messageOf, referencesIn } from '@mannerly/config';
import type { BotNames } from '@mannerly/fetcher';
import {
  type Document,
  LineCounter,
  type YAMLError,
  isAlias,
  isMap,
  isNode,
  isScalar,
  parseDocument,
  visit,
} from 'yaml';
import { z } from 'zod';
import type { SourceEntry, SourceKind } from '../list/source.ts';
import { type Fault, check, describeFault } from './explain.ts';
import { label } from './fields.ts';

const MOST_FAULTS_SHOWN = 20;

const operator = z.strictObject({
  name: label.optional(),
  email: z.email('must be an e-mail address').optional(),
  replyWithin: label.optional(),
});

const bot = z.strictObject({
  name: z
    .string()
    .regex(/^[A-Za-z_-]{1,64}$/, 'may hold only the letters A to Z, - and _, or robots.txt could not name it')
    .optional(),
  version: label.pipe(z.string().regex(/^[\w.-]+$/, 'must look like 1.0')).optional(),
});

export type Operator = z.output<typeof operator>;

export interface SourcesFile {
  operator: Operator;
  bots: BotNames;
  sources: { kind: SourceKind; entry: SourceEntry }[];
  webhooks: z.output<typeof webhookEntry>[];
}

function fileSchema(kinds: SourceKind[]) {
  return z.strictObject({
    operator: operator.default({}),
    bots: z.strictObject({ products: bot, notices: bot, transit: bot }).partial().default({}),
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

/** Where a key stands or, if it is missing, where the entry that lacks it does. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;

  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);

  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Undoes what copying from a web page or an old editor adds. Every line stays where it was. */
function asTyped(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^```.*$/gm, '');
}

/** The parser's own words, less any part of the file that they quote, which may be a secret. */
function malformation({ code, message }: YAMLError): string {
  if (code === 'RESOURCE_EXHAUSTION') return 'It is nested too deep';
  if (code === 'BAD_DQ_ESCAPE') return 'A backslash in double quotes starts an escape; use single quotes';

  return message.replace(/: .*/s, '');
}

/** Where a value such as a password starts with *, & or !, which YAML takes for something else. */
function unquotedMark(document: Document): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset = document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED')?.pos[0];

  visit(document, {
    Node(_, node) {
      const isLost = isAlias(node)
        ? !anchors.has(node.source)
        : isScalar(node) && node.anchor && node.value === null;
      if (isLost) offset ??= node.range?.[0];
      anchors.add(node.anchor);
    },
  });

  return offset;
}

function plainValue(document: Document, name: string): unknown {
  visit(document, {
    Pair(_, { key, value }) {
      // A key left blank, such as a section whose entries are all commented out, is as good as absent.
      if (!value || (isScalar(value) && value.value === null)) return visit.REMOVE;

      // `version: 1.10` and `id: 007` mean what was typed.
      const isLabel = isScalar(key) && /^(id|name|version|operator)$/.test(String(key.value));
      if (isLabel && isScalar(value) && typeof value.value === 'number') value.value = value.source;

      const isCount = isScalar(key) && key.value === 'concurrency';
      if (isCount && isScalar(value) && /^\d+$/.test(String(value.value))) value.value = Number(value.value);

      return undefined;
    },
  });

  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

/** Reads sources.yaml, or throws a message that names each fault's line, key and fix. */
export function parseSourcesFile(
  text: string,
  { name, kinds, env }: { name: string; kinds: SourceKind[]; env: Env },
): SourcesFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(asTyped(text), { lineCounter, merge: true, prettyErrors: false });
  const at = (offset: number) => `${name}, line ${lineCounter.linePos(offset).line}`;

  function refuse(faults: Fault[]): never {
    const lines = faults
      .slice(0, MOST_FAULTS_SHOWN)
      .map((fault) => `${at(offsetOf(document, fault.path))}: ${describeFault(fault)}`);
    const more = faults.length > lines.length ? [`… and ${faults.length - lines.length} more`] : [];

    throw new InputError([...lines, ...more].join('\n'));
  }

  const [malformed] = document.errors;
  if (malformed) {
    const fix = 'Indent with spaces, line keys up, and quote any value that holds ": ", " #" or braces.';
    throw new InputError(`${at(malformed.pos[0])}: ${malformation(malformed)}. ${fix}`);
  }

  const mark = unquotedMark(document);
  if (mark !== undefined)
    throw new InputError(`${at(mark)}: put a value that starts with *, & or ! in quotes.`);

  const checked = check(fileSchema(kinds), plainValue(document, name));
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

  throw new InputError(faults.map(describeFault).join('\n'));
}
