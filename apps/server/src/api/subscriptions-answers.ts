import { CHANNELS, EVENT_TYPES, hoursSchema } from '@mannerly/alerts';
import { LANGUAGES } from '@mannerly/text';
import * as z from 'zod';

export const subscription = z.object({
  id: z.uuid(),
  channel: z.enum(CHANNELS),
  receiver: z.string().describe('The channel and the server that it is sent to.'),
  origin: z.enum(['public', 'admin', 'file']),
  events: z.array(z.enum(EVENT_TYPES)),
  topics: z.array(z.object({ topic: z.string(), threshold: z.string().nullable() })),
  language: z.enum(LANGUAGES),
  hours: hoursSchema.nullable(),
  hasGeneratedSecret: z
    .boolean()
    .describe('A webhook from the file that is signed with a secret of our making.'),
  pausedUntil: z.date().nullable().describe("The receiver's last Retry-After."),
  offReason: z.string().nullable().describe('Why it was switched off.'),
  createdAt: z.date(),
});

export const newSubscription = subscription.extend({
  token: z
    .string()
    .optional()
    .describe(
      'The bearer token for reading, changing and deleting it. Shown only now. A shared ntfy topic has none.',
    ),
  secret: z.string().optional().describe("A webhook's signing secret, if none was given. Shown only now."),
  ntfyUrl: z.string().optional().describe('The topic to open in the ntfy app. Shown only now.'),
});

export const channels = z.object({
  webPush: z.object({ publicKey: z.string().describe('The `applicationServerKey`.') }).nullable(),
  fcm: z.boolean(),
  ntfy: z.boolean(),
});
