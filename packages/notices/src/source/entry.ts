import { DAY, HOUR } from '@mannerly/platform';
import { duration, feedFields, label, sourceFields, webAddress } from '@mannerly/sources';
import * as z from 'zod';
import { ruleFields } from './rule-fields.ts';

const USUAL_EXPIRY = DAY;
export const LIST_ONLY = ['item', 'title', 'date', 'empty', 'link'] as const;

/** One entry of `notices:` in sources.yaml. */
export const noticeEntry = z
  .strictObject({
    ...sourceFields,
    ...feedFields,
    ...ruleFields,
    operator: label.meta({
      title: 'Operator’s name',
      description: 'Sources with the same name share lines and followers.',
    }),
    feed: webAddress.optional().describe('An RSS, Atom or JSON feed.'),
    page: webAddress.optional().describe('Or else a web page that lists the notices.'),
    link: z
      .url({ protocol: /^https?$/, error: 'must be the address that riders are sent to' })
      .optional()
      .describe('On a page: its public address, if its own holds a key.'),
    expireAfter: z
      .string('must be a length of time, such as 12h or 30d')
      .refine(
        (text) => (duration(text) ?? 0) >= HOUR && duration(text)! <= 3660 * DAY,
        'must be from 1h to 3660d, such as 12h or 30d',
      )
      .optional()
      .describe('How long a notice outlasts scrolling off the list. 24h by default.'),
  })
  .superRefine((entry, context) => {
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: [key], message });

    if (!entry.feed && !entry.page) complain('feed', 'must be given, or else `page` for a site with no feed');
    else if (entry.feed && entry.page) complain('page', 'cannot stand beside `feed`; keep one of the two');
    else if (entry.feed)
      for (const key of LIST_ONLY) if (entry[key]) complain(key, 'is for a `page`, not for a feed');
  });

export type NoticeSourceEntry = z.output<typeof noticeEntry>;

/** How long a notice stays active after its list stops showing it. */
export function expiryOf({ expireAfter }: NoticeSourceEntry): number {
  return duration(expireAfter ?? '') ?? USUAL_EXPIRY;
}
