/** The same number between 0 and 1 for the same seeds. */
export function chance(seed: number, salt: number): number {
  const mixed = Math.imul(seed ^ (seed >>> 15) ^ Math.imul(salt + 1, 0x9e3779b1), 0x85ebca6b);

  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

export function word(rank: number): string {
  const syllable = (at: number) =>
    'bdfgklmnprstvz'[Math.floor(chance(rank, at) * 14)]! + 'aeiou'[Math.floor(chance(rank, at + 9) * 5)]!;

  return Array.from({ length: 3 + (rank % 2) }, (_, at) => syllable(at)).join('');
}

/**
 * Words, brands and categories follow Zipf's law: the commonest word is in about a quarter of all titles. Half the
 * goods have a barcode.
 */
export function good(id: number) {
  const words = [1, 2, 3, 4, 5].map((salt) => word(Math.floor(50_000 ** chance(id, salt))));
  const brand = word(100_000 + Math.floor(2000 ** chance(id, 0)));
  const department = Math.floor(20 ** chance(id, 6));
  const shelf = 100 * department + Math.floor(40 ** chance(id, 7));
  const digits = `869${String(1e8 + id * 7)}`;
  const sum = digits.split('').reduce((total, digit, at) => total + Number(digit) * (at % 2 ? 3 : 1), 0);
  const model = id % 3 === 0 ? ` ${brand.slice(0, 2)}-${id + 1000}` : '';

  return {
    words,
    brand,
    category: `${word(200_000 + department)} > ${word(300_000 + shelf)}`,
    name: `${brand} ${words.join(' ')}${model}`,
    gtin: id % 2 ? `${digits}${(10 - (sum % 10)) % 10}` : '',
  };
}

/** Each store sells one run of the goods, and each run half overlaps the next. */
export function firstGoodOf(store: number, size: number): number {
  return Math.floor((store * size) / 2);
}

export function priceAt(store: number, id: number): string {
  return (10 + chance(id, store + 20) * 90).toFixed(2);
}

export function* catalogOf(store: number, size: number): Generator<Buffer> {
  yield Buffer.from('<rss xmlns:g="http://base.google.com/ns/1.0"><channel>');

  for (let start = 0; start < size; start += 500) {
    const items = Array.from({ length: Math.min(500, size - start) }, (_, at) => {
      const id = firstGoodOf(store, size) + start + at;
      const { name, brand, gtin } = good(id);

      return `<item><g:id>${id}</g:id><title>${name}</title><description>${`${name}. `.repeat(5)}</description>
        <link>https://shop-${store}.example/p/${id}</link><g:price>${priceAt(store, id)} EUR</g:price>
        <g:availability>in_stock</g:availability><g:brand>${brand}</g:brand><g:gtin>${gtin}</g:gtin></item>`;
    });
    yield Buffer.from(items.join(''));
  }

  yield Buffer.from('</channel></rss>');
}

/** As Shopify's `products.json`, with one variant a product. */
export function* jsonCatalogOf(size: number): Generator<string> {
  yield '{"products":[';

  for (let id = 0; id < size; id++) {
    const { name, brand, gtin } = good(id);
    const variants = [
      { id, option1: 'Default Title', price: priceAt(0, id), available: true, barcode: gtin },
    ];
    const product = {
      id,
      title: name,
      handle: `p-${id}`,
      vendor: brand,
      body_html: `${name}. `.repeat(5),
      variants,
    };

    yield `${id > 0 ? ',' : ''}${JSON.stringify(product)}`;
  }

  yield ']}';
}
