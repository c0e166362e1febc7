/** GS1 keeps these prefixes of the 13-digit form for shops' own numbering, coupons and receipts. */
const IN_STORE = /^(?:2|0[245]|9[89])/;
/** The same for GTIN-8. */
const IN_STORE_SHORT = /^[02]/;

function isPlaceholder(digits: string): boolean {
  const body = digits.slice(0, -1).replace(/^0+/, '');

  return /^(\d)\1*$|^\d{1,4}0{8,}$/.test(body) || '12345678901234'.startsWith(body) || body.length < 7;
}

/** A checked barcode as 14 digits, or null if it names no product outside its own shop. */
export function barcodeKey(gtin: string | null): string | null {
  if (!gtin) return null;

  const key = gtin.padStart(14, '0');
  const isInStore = key.startsWith('000000')
    ? IN_STORE_SHORT.test(key.slice(6))
    : IN_STORE.test(key.slice(1));

  return isInStore || isPlaceholder(key) ? null : key;
}
