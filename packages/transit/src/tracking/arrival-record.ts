import { text } from '@mannerly/text/records';
import * as z from 'zod';
import { BASES } from './run.ts';

/** An observed call as users see it. At a trip's first stop there is usually only a departure. */
export const arrivalRecord = z.object({
  source: text,
  routeId: text,
  tripId: z.string(),
  serviceDate: z.string(),
  stopId: z.string(),
  stopSequence: z.number(),
  scheduledAt: text,
  arrivedAt: text,
  departedAt: text,
  delaySeconds: z.number().nullable(),
  basis: z.enum(BASES),
});

export type Arrival = z.output<typeof arrivalRecord>;
