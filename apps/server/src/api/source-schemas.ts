import { sourceKindSchema } from '@mannerly/bots';
import { SOURCE_STATES, licenceSchema } from '@mannerly/polling';
import * as z from 'zod';

const text = z.string().nullable();
const time = z.date().nullable();

export const source = z.object({
  id: z.string(),
  kind: sourceKindSchema,
  name: z.string(),
  host: z.string(),
  origin: z.enum(['file', 'cli', 'api', 'demo']),
  licence: licenceSchema,
  restricted: z.boolean().describe('Its licence forbids passing the data on, so only the admin sees it.'),
  state: z.enum(SOURCE_STATES),
  quiet: z.boolean().describe('What is shown of it may be out of date.'),
  dataAt: time.describe('How old the data of its notice or realtime feeds is.'),
  held: z
    .array(z.object({ aspect: z.string(), reason: z.string(), heldSince: z.date(), refused: z.boolean() }))
    .describe('Sweeping changes that are not believed yet.'),
  stuck: text.describe('Why it yields nothing.'),
  waitsFor: text.describe('Why nothing has been read yet, though nothing is wrong.'),
  warning: text,
  lastResult: text,
  lastVisitAt: time,
  nextVisitAt: time,
  closedUntil: time,
  coverage: z.number().nullable().describe('The share, from 0 to 1, that has been read.'),
  cycleSeconds: z.number().nullable().describe('How long reading all of it once takes.'),
  details: z.record(z.string(), z.unknown()),
  feeds: z.array(
    z.object({
      role: z.string(),
      url: z.string(),
      outcome: text,
      problem: text,
      failures: z.number(),
      polledAt: time,
      succeededAt: time,
      changedAt: time,
      dueAt: z.date(),
    }),
  ),
});

export const BY_ID = { tags: ['Sources'], params: z.object({ id: z.string() }) };
export const ONE_SOURCE = { ...BY_ID, response: { 200: source } };

export const overriding = z.object({
  override: z
    .stringbool()
    .default(false)
    .describe('Act even on a source from sources.yaml. It stands until the file changes the same thing.'),
});

export const draft = z.strictObject({
  kind: sourceKindSchema,
  entry: z.record(z.string(), z.unknown()).describe('The source, as it would stand in sources.yaml.'),
});

export const change = z.strictObject({
  entry: z
    .record(z.string(), z.unknown())
    .describe('The keys to change, as a JSON Merge Patch: null removes one.'),
});

export const sourceSettings = z.object({
  entry: z
    .record(z.string(), z.unknown())
    .describe(
      'As in sources.yaml, with a mark such as `[hidden-1]` for each key. A patch may repeat the marks.',
    ),
  overridden: z.array(z.string()).describe('The keys that differ from sources.yaml.'),
  fix: z
    .object({ label: z.string(), patch: z.record(z.string(), z.unknown()) })
    .nullable()
    .describe('A patch that would mend it.'),
  upload: text.describe('What file it takes from the operator, if any.'),
});

export const decision = z.strictObject({
  decision: z.enum(['accept', 'refuse']),
  aspect: z.string().max(2000).optional().describe('Which change. It may be left out when only one is held.'),
});
