const LABEL = /^\W*(?:gtin|ean|upc|isbn|jan)/i;
const LENGTHS = new Set([8, 12, 13, 14]);

function checkDigit(body: string): number {
  let sum = 0;
  for (let i = 0; i < body.length; i++) sum += Number(body[body.length - 1 - i]) * (i % 2 === 0 ? 3 : 1);

  return (10 - (sum % 10)) % 10;
}

/** A book's ten-digit number is its barcode without the 978 prefix, under another check digit. */
function fromIsbn10(code: string): string | null {
  const sum = code.split('').reduce((total, c, i) => total + (c === 'X' ? 10 : Number(c)) * (10 - i), 0);
  const body = `978${code.slice(0, 9)}`;

  return sum % 11 === 0 ? `${body}${checkDigit(body)}` : null;
}

function checked(code: string): string | null {
  if (/^0*$/.test(code)) return null;
  if (/^\d{9}[\dX]$/.test(code)) return fromIsbn10(code);

  const valid = /^\d+$/.test(code) && LENGTHS.has(code.length);
  return valid && checkDigit(code.slice(0, -1)) === Number(code.at(-1)) ? code : null;
}

/** The digits of a GTIN-8, 12, 13 or 14 whose check digit is right. An ISBN-10 becomes its GTIN-13. */
export function parseGtin(value: unknown): string | null {
  const text = typeof value === 'number' ? String(value) : value;
  if (typeof text !== 'string' || text.length > 60) return null;

  const code = text
    .replace(LABEL, '')
    .replace(/[\s\-:#()'.]/g, '')
    .toUpperCase();

  // The label may end in a length, as in EAN13.
  return checked(code) ?? (LABEL.test(text) ? checked(code.replace(/^(?:8|1[0234])/, '')) : null);
}

/** The 14-digit form, in which the GTIN-8, 12, 13 and 14 of one product are equal. */
export function gtinKey(value: unknown): string | null {
  return parseGtin(value)?.padStart(14, '0') ?? null;
}
