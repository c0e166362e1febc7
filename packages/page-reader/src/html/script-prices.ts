const PRICE_ENTRY = /(?:rice|RICE)\w{0,20}\\?["']?\s?[:=]\s?\\?["']?(\d{1,9}(?:\.\d+|,\d\d)?)(?![\d.,]\d)/g;
const MAX_PRICE_ENTRIES = 2000;

/** The amounts under any key with "price" in it, whatever product they belong to. */
export function pricesInScripts(scripts: string[]): Set<number> {
  const amounts = new Set<number>();

  for (const script of scripts) {
    for (const [, amount = ''] of script.matchAll(PRICE_ENTRY)) {
      if (amounts.size >= MAX_PRICE_ENTRIES) return amounts;
      amounts.add(Math.round(Number(amount.replace(',', '.')) * 100) / 100);
    }
  }

  return amounts;
}
