// What a store's entry says about buying there: its delivery rule, and what to add to links.
import * as z from 'zod';
import type { ComparedOffer } from './answers.ts';

const AMOUNT_HINT = 'must be a plain number, such as 49.90';
const amount = z.number(AMOUNT_HINT).min(0, AMOUNT_HINT).max(1e12, AMOUNT_HINT);

export const storeTerms = z.object({
  delivery: z
    .strictObject({
      fee: amount.optional(),
      freeAbove: amount.optional().describe('An offer of this price or more is delivered free.'),
      currency: z
        .string()
        .regex(/^[A-Za-z]{3}$/, 'must be a three-letter code, such as TRY')
        .toUpperCase()
        .optional(),
    })
    .refine((rule) => (rule.fee ?? rule.freeAbove) !== undefined, 'needs a fee, a freeAbove or both')
    .optional()
    .describe('For offers that name no delivery cost of their own.'),
  linkParameters: z
    .record(z.string().min(1).max(100), z.union([z.string().max(300), z.number()], 'must be text'))
    .optional()
    .describe('Added to every link to the store, such as utm_source.'),
});

/** With the store's own currency, in which a rule that names none is taken to be. */
export type StoreTerms = z.output<typeof storeTerms> & { currency?: string };
type Priced = Pick<ComparedOffer, 'url' | 'price' | 'currency' | 'shipping'>;

function deliveryByRule({ price, currency }: Priced, terms: StoreTerms): string | null {
  const rule = terms.delivery;
  if (!rule || price === null || (rule.currency ?? terms.currency ?? currency) !== currency) return null;

  return Number(price) >= (rule.freeAbove ?? Infinity) ? '0' : (rule.fee?.toString() ?? null);
}

function sum(a: string, b: string): string {
  const decimals = Math.max(...[a, b].map((part) => part.split('.')[1]?.length ?? 0));

  return String(Number((Number(a) + Number(b)).toFixed(Math.min(decimals, 8))));
}

/** The shop's own query stays as it was written, and its parameters win. */
function withParameters(url: string, parameters: StoreTerms['linkParameters'] = {}): string {
  if (Object.keys(parameters).length === 0 || !URL.canParse(url)) return url;

  const link = new URL(url);
  const added = Object.entries(parameters)
    .filter(([name]) => !link.searchParams.has(name))
    .map(([name, value]) => `${encodeURIComponent(name)}=${encodeURIComponent(value)}`);
  link.search = [link.search, ...added].filter(Boolean).join('&');

  return link.href;
}

/** Unknown delivery is never taken to be free. */
export function costsOf(
  offer: Priced,
  terms: StoreTerms = {},
): Pick<ComparedOffer, 'shipping' | 'total' | 'link'> {
  const shipping = offer.shipping ?? deliveryByRule(offer, terms);

  return {
    shipping,
    total: offer.price !== null && shipping !== null ? sum(offer.price, shipping) : null,
    link: withParameters(offer.url, terms.linkParameters),
  };
}
