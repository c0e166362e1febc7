import { isEncoding } from '@mannerly/text';
import { feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import * as z from 'zod';
import { isTimeZone } from './schedule/service-day.ts';

function oneOrMore<Item extends z.ZodType>(item: Item) {
  return z.preprocess((value): unknown => (Array.isArray(value) ? value : [value]), z.array(item).max(100));
}

const field = (holds: string) => label.optional().describe(holds);

/** Where a JSON feed of vehicles keeps each fact. */
const jsonFields = z.strictObject({
  list: field('The key that lists the vehicles.'),
  vehicle: label.describe('A vehicle’s id.'),
  lat: label.meta({ title: 'Latitude' }),
  lon: label.meta({ title: 'Longitude' }),
  line: field('Its line’s name.'),
  block: field('Its block, or duty.'),
  trip: field('Its trip’s id in the schedule.'),
  direction: field('Its direction.'),
  bearing: field('Its heading, in degrees.'),
  time: field('When it was there.'),
  timeZone: label
    .refine(isTimeZone, 'must be a time zone, such as Europe/Warsaw')
    .optional()
    .describe('For times that name none.'),
});

/** An entry under `transit:` in sources.yaml. */
export const transitEntry = z
  .strictObject({
    ...sourceFields,
    ...feedFields,
    operator: label.meta({
      title: 'Operator’s name',
      description: 'Sources with the same name share lines and followers.',
    }),
    schedule: webAddress.optional().describe('The GTFS archive, which is downloaded once a day.'),
    realtime: oneOrMore(webAddress)
      .optional()
      .meta({ title: 'Realtime feeds', description: 'GTFS Realtime, or JSON lists of vehicles.' }),
    json: jsonFields
      .optional()
      .meta({ title: 'JSON vehicle feeds', description: 'The key under which such a feed keeps each fact.' }),
    encoding: label
      .refine(isEncoding, 'must be an encoding, such as windows-1250')
      .optional()
      .describe('For a schedule that is not UTF-8, such as windows-1250.'),
    agencies: oneOrMore(label).optional().describe('Import only these agencies of the schedule.'),
    language: label.optional().describe('Which of an alert’s translations is its main text, such as pl.'),
  })
  .refine(
    ({ schedule, realtime }) => schedule || realtime?.length,
    'needs a schedule, a realtime feed or both',
  );

export type TransitEntry = z.output<typeof transitEntry>;
