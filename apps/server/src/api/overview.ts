import { formOf, settingSchema } from '@mannerly/bots';
import {
  type SourceStatus,
  operatorSchema,
  readOperator,
  removedFromConsole,
  setOperator,
} from '@mannerly/sources';
import * as z from 'zod';
import type { Routes } from '../http/route.ts';
import { source } from './source-schemas.ts';
import { statusesOf } from './sources.ts';

const MOST_SHOWN = 50;
const WORST_FIRST: SourceStatus['state'][] = ['held', 'failing', 'closed', 'waiting', 'ok'];

const overview = z.object({
  states: z.record(z.string(), z.number()).describe('How many sources are in each state.'),
  troubled: z.number().describe('How many need attention.'),
  sources: z.array(source).describe(`The first ${MOST_SHOWN} of those, worst first.`),
  removed: z.array(z.string()).describe('Sources that were removed here and are still in sources.yaml.'),
});

const operator = z.object({
  operator: z.record(z.string(), z.string().optional()),
  settings: z.array(settingSchema),
});

function needsAttention({ state, warning, held }: SourceStatus): boolean {
  if (state === 'held') return warning !== null || held.some(({ refused }) => !refused);

  return state === 'failing' || state === 'closed' || (WORST_FIRST.includes(state) && warning !== null);
}

export const overviewRoutes: Routes = (api, platform) => {
  const { db } = platform;
  const shownOperator = async () => ({ operator: await readOperator(db), settings: formOf(operatorSchema) });

  api.get(
    '/overview',
    {
      schema: { tags: ['Sources'], summary: 'The sources that need attention', response: { 200: overview } },
    },
    async () => {
      const all = await statusesOf(platform);
      const troubled = all
        .filter(needsAttention)
        .toSorted((a, b) => WORST_FIRST.indexOf(a.state) - WORST_FIRST.indexOf(b.state));
      const states: Record<string, number> = {};
      for (const { state } of all) states[state] = (states[state] ?? 0) + 1;

      return {
        states,
        troubled: troubled.length,
        sources: troubled.slice(0, MOST_SHOWN),
        removed: await removedFromConsole(db),
      };
    },
  );

  api.get(
    '/operator',
    { schema: { tags: ['Site'], summary: 'Who runs the bots, as /bot says', response: { 200: operator } } },
    shownOperator,
  );

  api.put(
    '/operator',
    {
      schema: {
        tags: ['Site'],
        summary: 'Say who runs the bots',
        body: operatorSchema,
        response: { 200: operator },
      },
    },
    async ({ body }) => {
      await setOperator(db, body);

      return shownOperator();
    },
  );
};
