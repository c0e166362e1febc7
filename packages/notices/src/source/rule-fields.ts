import { load } from 'cheerio/slim';
import * as z from 'zod';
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
  item: selector.describe('On a page: a CSS selector for one entry. Found by itself if left blank.'),
  title: selector.describe('On a page: a CSS selector for an entry’s headline.'),
  date: selector.describe('On a page: a CSS selector for an entry’s date.'),
  empty: selector.describe('On a page: a CSS selector for its “no notices”.'),
  body: selector.describe(
    'A CSS selector for the text on an entry’s own page, which is otherwise not visited.',
  ),
  after: selector.describe('A CSS selector. The text starts after its first match.'),
  footer: selector.describe('A CSS selector. The text stops at its last match.'),
  remove: selector.describe('A CSS selector for what to leave out of the text.'),
  lines: pattern.describe('A regular expression for a line’s name.'),
  modes: z
    .partialRecord(z.enum(MODES), pattern)
    .optional()
    .describe('A regular expression for each mode’s lines.'),
  ended: pattern.describe('A regular expression for further words that end a notice.'),
  timeZone: accepted(
    'must be a time zone, such as Europe/Warsaw',
    (timeZone) => new Intl.DateTimeFormat('en', { timeZone }),
  ).describe('For dates that name none, such as Europe/Warsaw.'),
  current: z
    .boolean()
    .optional()
    .describe('The list holds every current notice. By default a page does and a feed does not.'),
};

export const readingRules = z.strictObject(ruleFields);
