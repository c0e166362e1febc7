import { isEncoding } from '@mannerly/text';
import { feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import { z } from 'zod';
import { isTimeZone } from './schedule/service-day.ts';

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item).max(100));
}

const optional = label.optional();

/** Where a JSON feed of vehicles keeps each fact. */
const jsonFields = z.strictObject({
  list: optional,
  vehicle: label,
  lat: label,
  lon: label,
  line: optional,
  block: optional,
  trip: optional,
  direction: optional,
  bearing: optional,
  time: optional,
  timeZone: label.refine(isTimeZone, 'must be a time zone, such as Europe/Warsaw').optional(),
});

/** An entry under `transit:` in sources.yaml. */
export const transitEntry = z
  .strictObject({
    ...sourceFields,
    ...feedFields,
    operator: label,
    schedule: webAddress.optional(),
    realtime: oneOrMore(webAddress).optional(),
    json: jsonFields.optional(),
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
