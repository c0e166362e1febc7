import { load } from 'cheerio/slim';
import { z } from 'zod';
import { MODES } from '../modes.ts';

function accepted(hint: string, attempt: (text: string) => unknown) {
  return z
    .string(hint)
    .trim()
    .min(1, hint)
    .max(500)
    .refine((text) => {
      try {
        attempt(text);

        return true;
      } catch {
        return false;
      }
    }, hint)
    .optional();
}

const selector = accepted('must be a CSS selector, such as div.notice (in quotes if it has a #)', (text) =>
  load('<p></p>').root().find(text),
);
const pattern = accepted(
  "must be a regular expression, such as 'M\\d' (in single quotes)",
  (text) => new RegExp(text, 'u'),
);

/** The settings that say how to read a source. A preview takes the same ones. */
export const ruleFields = {
  item: selector,
  title: selector,
  date: selector,
  empty: selector,
  body: selector,
  after: selector,
  footer: selector,
  remove: selector,
  lines: pattern,
  modes: z.partialRecord(z.enum(MODES), pattern).optional(),
  ended: pattern,
  timeZone: accepted(
    'must be a time zone, such as Europe/Warsaw',
    (timeZone) => new Intl.DateTimeFormat('en', { timeZone }),
  ),
  current: z.boolean().optional(),
};

export const readingRules = z.strictObject(ruleFields);
