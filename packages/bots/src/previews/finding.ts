import { z } from 'zod';

export const previewSchema = z.object({
  facts: z.array(z.string()).describe('What was found, in sentences.'),
  warnings: z.array(z.string()),
  records: z
    .array(z.record(z.string(), z.string().nullable()))
    .describe('The first few, as they would be read.'),
  listKind: z
    .enum(['feed', 'page'])
    .optional()
    .describe('For notices: the key that the address belongs under.'),
});

export type Preview = z.output<typeof previewSchema>;

export const RECORDS_SHOWN = 10;
