import { DAY, HOUR, MINUTE, SECOND } from '@mannerly/platform';
import * as z from 'zod';

/** May hold `${NAME}` references, in any part but the host. */
export const webAddress = z
  .string()
  .trim()
  .max(2000)
  .refine((text) => {
    const url = URL.parse(text);

    return url !== null && /^https?:\/\//i.test(text) && !url.host.includes('$');
  }, 'must be a whole web address, such as https://www.example.org/path');

/** YAML reads `2024` as a number, though it was meant as a name. */
export const label = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1, 'must not be empty').max(200),
);

export const sourceFields = {
  id: label.pipe(
    z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u, 'may hold only letters, digits, dots, - and _'),
  ),
  licence: z
    .preprocess(
      (value) => (typeof value === 'string' ? { name: value } : value),
      z.strictObject({
        name: label.meta({ title: 'Licence’s name', description: 'Such as CC-BY-4.0.' }),
        url: webAddress.optional().meta({ title: 'Address of its terms' }),
        redistribute: z.boolean().optional().meta({
          title: 'Its data may be passed on',
          description: 'If not, only the admin sees it. Yes by default.',
        }),
      }),
    )
    .optional()
    .describe('It travels with the data in every page, answer and push.'),
};

/** These would change who the bot says it is, or how it asks. */
const RESERVED_HEADER =
  /^(user-agent|cookie2?|host|referer|origin|from|via|forwarded|x-forwarded-.*|sec-.*|if-.*|proxy-.*|range|connection|accept-encoding|content-length|transfer-encoding|x-(http-)?method.*)$/i;

/** For sources whose feeds may need a key. */
export const feedFields = {
  headers: z
    .record(z.string(), z.string().regex(/^[ -~]*$/, 'must be one line of plain ASCII'))
    .superRefine((headers, context) => {
      for (const name of Object.keys(headers)) {
        if (/^[\w-]+$/.test(name) && !RESERVED_HEADER.test(name)) continue;

        context.addIssue({
          code: 'custom',
          path: [name],
          message: 'is not a header that a source may set; remove it',
        });
      }
    })
    .optional()
    .describe(
      'Sent with each request for a feed. Write a key as ${NAME}, and set that variable for the workers.',
    ),
};

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, min: MINUTE, h: HOUR, d: DAY };

/** Reads `90s`, `15 min`, `6h` or `2d` as milliseconds; null if it is none of these. */
export function duration(text: string): number | null {
  const [, amount, unit = ''] =
    /^(\d+(?:\.\d+)?) ?(ms|s|min|m|h|d)(?:ec|econd|ute|our|ay)?s?$/i.exec(text.trim()) ?? [];
  const unitMs = UNITS[unit.toLowerCase()];

  return unitMs ? Math.round(Number(amount) * unitMs) : null;
}
