export { parseAvailability, parseCondition } from './availability.ts';
export { currencyIn, currencyOfHost, parseCurrency } from './currency.ts';
export { gtinKey, parseGtin } from './gtin.ts';
export { type Availability, BLANK_OFFER, type Offer, isUnsure } from './offer.ts';
export { parseAmount, parseMachineAmount, parseMachinePrice, parseShownPrice } from './price.ts';
