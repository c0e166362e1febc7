import { isEncoding } from '@mannerly/text';
import { feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import { z } from 'zod';

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item).max(100));
}

/** An entry under `transit:` in sources.yaml. */
export const transitEntry = z
  .strictObject({
    ...sourceFields,
    ...feedFields,
    operator: label,
    schedule: webAddress.optional(),
    realtime: oneOrMore(webAddress).optional(),
    encoding: label.refine(isEncoding, 'must be an encoding, such as windows-1250').optional(),
    agencies: oneOrMore(label).optional(),
    /** Which of an alert's translations is its main text. */
    language: label.optional(),
  })
  .refine(
    ({ schedule, realtime }) => schedule || realtime?.length,
    'needs a schedule, a realtime feed or both',
  );

export type TransitEntry = z.output<typeof transitEntry>;
