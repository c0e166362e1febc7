/** What a simulated shop sells. Change a field and the shop's next answer shows it. */
export interface ShopProduct {
  path: string;
  name: string;
  brand: string;
  sku: string;
  gtin: string;
  /** A decimal with a dot. */
  price: string;
  inStock: boolean;
  /** A catalog leaves out whether it is in stock. */
  stockUnstated?: boolean;
  /** Only a catalog states it. */
  condition?: 'used';
  /** Only a catalog states it, as a path such as `Home > Kitchen`. */
  category?: string;
  /** The sitemap's `lastmod` and the page's `Last-Modified`. */
  modifiedAt: Date;
}

const BRANDS = ['Alder', 'Brisa', 'Corvo', 'Dunlin', 'Ekin', 'Falka', 'Gale'];

const GOODS = [
  { name: 'Electric Kettle', price: 34 },
  { name: 'Wireless Headphones', price: 89 },
  { name: 'Desk Lamp', price: 27 },
  { name: 'Coffee Grinder', price: 49 },
  { name: 'Hiking Backpack', price: 72 },
  { name: 'Cast Iron Pan', price: 41 },
  { name: 'Mechanical Keyboard', price: 96 },
  { name: 'Wicker Basket', price: 18 },
  { name: 'Cordless Drill', price: 119 },
  { name: 'Water Filter Jug', price: 22 },
] as const;

function withCheckDigit(digits: string): string {
  const sum = digits
    .split('')
    .reduce((total, digit, index) => total + Number(digit) * (index % 2 ? 3 : 1), 0);

  return digits + ((10 - (sum % 10)) % 10);
}

/**
 * The first `count` products of one made-up range. Every shop sells the same goods under the same barcodes,
 * and `seed` moves its prices by up to a tenth.
 */
export function simulatedProducts(count: number, seed: number, modifiedAt: Date): ShopProduct[] {
  return Array.from({ length: count }, (_, index) => {
    const number = index + 1;
    const brand = BRANDS[index % BRANDS.length] ?? '';
    const good = GOODS[index % GOODS.length] ?? GOODS[0];
    const name = `${brand} ${good.name} ${brand.charAt(0)}${100 + number}`;
    const markup = 1 + (((number * 7 + seed * 13) % 21) - 10) / 100;

    return {
      path: `/products/${name.toLowerCase().replaceAll(' ', '-')}`,
      name,
      brand,
      sku: `SKU-${number}`,
      // GS1 keeps the prefix 952 for demonstrations.
      gtin: withCheckDigit(`952${String(number).padStart(9, '0')}`),
      price: (Math.round(good.price * markup) - 0.01).toFixed(2),
      inStock: true,
      modifiedAt,
    };
  });
}
