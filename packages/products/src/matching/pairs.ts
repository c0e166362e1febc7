import { InputError } from '@mannerly/platform/errors';
import { parseCondition, parseCurrency, parseGtin, parseMachinePrice } from '@mannerly/page-reader/offer';
import { compare } from './match.ts';
import { type Profile, profileOf } from './profile.ts';

function readSide(value: unknown, side: string): Profile {
  const offer = (value ?? {}) as Record<string, unknown>;
  const text = (field: unknown) =>
    typeof field === 'string' || typeof field === 'number' ? String(field) : null;
  const name = text(offer.name);
  if (name === null) throw new InputError(`"${side}" needs a name`);

  const price = parseMachinePrice(offer.price);
  if (price === null && offer.price && Number(offer.price) !== 0)
    throw new InputError(`"${side}" has a price that is no amount`);

  return profileOf({
    name,
    brand: text(offer.brand),
    mpn: text(offer.mpn),
    gtin: parseGtin(offer.gtin),
    condition: parseCondition(offer.condition),
    category: text(offer.category),
    price,
    currency: parseCurrency(offer.currency),
  });
}

/** Judges `{ a, b }`, two offers as someone wrote them down. */
export function matchPair(pair: unknown): { same: boolean; reason: string } {
  const { a, b } = (pair ?? {}) as Record<string, unknown>;
  const { same, reason } = compare(readSide(a, 'a'), readSide(b, 'b'));

  return { same, reason };
}
