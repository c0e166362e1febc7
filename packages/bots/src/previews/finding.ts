import * as z from 'zod';

const judgement = z.object({
  chance: z.number(),
  reasons: z.array(z.object({ text: z.string(), weight: z.number() })),
});

const explanation = z.object({
  product: judgement,
  prices: z.array(
    judgement.extend({
      price: z.string().nullable(),
      currency: z.string().nullable(),
      sources: z.array(z.string()),
      chosen: z.boolean(),
    }),
  ),
  soldOut: judgement.nullable(),
});

export const previewSchema = z.object({
  facts: z.array(z.string()).describe('What was found, in sentences.'),
  warnings: z.array(z.string()),
  records: z
    .array(z.record(z.string(), z.string().nullable()))
    .describe('The first few, as they would be read.'),
  explanation: explanation.nullish().describe('For a store: why its page was read as it was.'),
  listKind: z
    .enum(['feed', 'page'])
    .optional()
    .describe('For notices: the key that the address belongs under.'),
});

export type Preview = z.output<typeof previewSchema>;

export const RECORDS_SHOWN = 10;
