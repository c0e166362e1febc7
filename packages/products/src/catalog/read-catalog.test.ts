import { gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { bodyOf } from '@mannerly/net';
import { readCatalog } from './read-catalog.ts';

async function read(content, options = {}) {
  const entries = [];
  for await (const batch of readCatalog(bodyOf(content), { now: new Date('2027-01-05T12:00Z'), ...options }))
    entries.push(...batch);

  return {
    entries,
    offers: entries.flatMap((entry) => entry.offer ?? []),
    problems: entries.flatMap((entry) => (entry.problem ? `${entry.row}: ${entry.problem}` : [])),
  };
}

const LINK = 'https://shop.example/kettle';
const googleItem = (fields = '', id = 'k1') =>
  `<item><g:id>${id}</g:id><title>Kettle</title><link>${LINK}</link><g:price>1299.90 TRY</g:price>${fields}</item>`;
const rss = (...items) =>
  `<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Shop</title>${items.join('')}</channel></rss>`;
const ticimax = (fields) => `<Root><Urunler><Urun><UrunAdi>Kettle</UrunAdi><UrunUrl>${LINK}</UrunUrl>
  <UrunSecenek>${[fields]
    .flat()
    .map((f) => `<Secenek>${f}</Secenek>`)
    .join('')}</UrunSecenek></Urun></Urunler></Root>`;
const ikas = `<products><product><name>Kettle</name><brand><name>Acme</name></brand><metaData><slug>kettle</slug></metaData>
  <variants><variant><id>v1</id><prices><price><sellPrice>1299.9</sellPrice><discountPrice/><currency>TRY</currency></price></prices>
  <stocks><stock><stockCount>0</stockCount></stock><stock><stockCount>4</stockCount></stock></stocks></variant></variants></product></products>`;

describe('formats', () => {
  test.each([
    ['Google RSS', rss(googleItem('<g:availability>in_stock</g:availability>')), 'TRY'],
    [
      'Google Atom',
      `<feed><entry><g:id>1</g:id><title>Kettle</title><link href="${LINK}"/><g:price>1299.90 EUR</g:price>
       <g:shipping><g:price>5 EUR</g:price></g:shipping><g:availability>in stock</g:availability></entry></feed>`,
      'EUR',
    ],
    [
      'Google TSV',
      `id\ttitle\tlink\tprice\tavailability\n1\tKettle\t${LINK}\t1299.90 USD\tin stock\n`,
      'USD',
    ],
    [
      'Akakçe',
      `<products><product><sku>1</sku><name>Kettle</name><url>${LINK}</url><imgUrl>/k.jpg</imgUrl>
       <price>1299.9</price><shipPrice>0</shipPrice><quantity>3</quantity></product></products>`,
      'TRY',
    ],
    [
      'Ceneo',
      `<offers><group><o id="1" url="${LINK}" price="1299.90" avail="3"><name><![CDATA[Kettle]]></name></o></group></offers>`,
      'PLN',
    ],
    [
      'YML',
      `<yml_catalog><shop><name>Shop</name><offers><offer id="1" available="true"><url>${LINK}</url>
       <price>1299.90</price><currencyId>UAH</currencyId><name>Kettle</name></offer></offers></shop></yml_catalog>`,
      'UAH',
    ],
    ['Ticimax', ticimax('<SatisFiyati>1299,90</SatisFiyati><StokAdedi>2</StokAdedi>'), 'TRY'],
    ['ikas', ikas, 'TRY'],
    ['a Turkish sheet', `Ürün Adı;Link;Fiyat (TL);Stok\nKettle;${LINK};1.299,90;5\n`, 'TRY'],
  ])('reads %s', async (_, content, currency) => {
    const { offers } = await read(content, { storeUrl: 'https://shop.example' });

    expect(offers).toMatchObject([
      { name: 'Kettle', url: LINK, price: '1299.90', currency, availability: 'in_stock' },
    ]);
  });

  test('reads named attributes, and drops a barcode with a wrong check digit', async () => {
    const offer = (ean) => `<o id="${ean}" url="${LINK}" price="5"><name>Kettle</name>
      <attrs><a name="Producent">Acme</a><a name="Kod_producenta">K-1</a><a name="EAN">${ean}</a></attrs></o>`;
    const { offers } = await read(`<offers>${offer('5901234123457')}${offer('5901234123458')}</offers>`);

    expect(offers).toMatchObject([{ brand: 'Acme', mpn: 'K-1', gtin: '5901234123457' }, { gtin: null }]);
  });

  test("reads Google's fields in an element of another name", async () => {
    const product = googleItem('<g:product_type>Kitchen</g:product_type>').replaceAll('item>', 'product>');

    expect((await read(`<products>${product}</products>`)).offers).toMatchObject([{ category: 'Kitchen' }]);
  });

  test('makes an offer of each variant', async () => {
    const variant = (id, colour, stock) => `<VaryasyonID>${id}</VaryasyonID><SatisFiyati>${id}00</SatisFiyati>
      <StokAdedi>${stock}</StokAdedi><EkSecenekOzellik><Ozellik Tanim="Renk" Deger="${colour}"/></EkSecenekOzellik>`;

    expect((await read(ticimax([variant(1, 'Siyah', 3), variant(2, 'Beyaz', 0)]))).entries).toMatchObject([
      { key: '1', offer: { price: '100', variant: 'Siyah', availability: 'in_stock' } },
      { key: '2', offer: { price: '200', variant: 'Beyaz', availability: 'out_of_stock' } },
    ]);
  });

  test("reads any other layout through the store's own mapping", async () => {
    const content =
      '<liste><mal no="7"><ad>Kettle</ad><yol>kettle</yol><tutar net="100"/><oran>%20</oran></mal></liste>';
    const fields = { id: '@no', name: 'ad', url: 'yol', netPrice: 'tutar/@net', vatRate: 'oran' };
    const settings = {
      item: 'mal',
      fields,
      link: '/p/{}',
      currency: 'TRY',
      storeUrl: 'https://shop.example',
    };

    await expect(read(content)).rejects.toThrow('"item"');
    expect((await read(content, settings)).entries).toMatchObject([
      { key: '7', offer: { url: 'https://shop.example/p/kettle', price: '120', currency: 'TRY' } },
    ]);
  });
});

describe('files as they are really saved', () => {
  const row = (separator, price = '45.00', currency = 'EUR') =>
    ['title', 'link', 'price', 'currency\nKettle', LINK, price, `${currency}\n`].join(separator);

  test.each([
    ['a byte-order mark', `\uFEFF${row(',')}`],
    ['semicolons and four decimals', row(';', '45,0000', 'EURO')],
    ['tabs', row('\t')],
    ['a title row and empty rows', `Price list, January\n\n${row(',')},,,\n\n`],
    ['a row of totals', `${row(',')}Toplam,,"1.045,00 TL",\n`],
    ['a row of totals with no last line break', `${row(';')}Total`],
    ['old Mac line ends', row(',').replaceAll('\n', '\r')],
    ['Windows line ends', row(',').replaceAll('\n', '\r\n')],
    ['UTF-16', Buffer.from(`\uFEFF${row('\t')}`, 'utf16le')],
    ['gzip', gzipSync(row(','))],
  ])('reads %s like a clean file', async (_, content) => {
    expect((await read(content)).entries).toMatchObject([
      { offer: { name: 'Kettle', price: '45', currency: 'EUR' } },
    ]);
  });

  test('removes CDATA markers that were escaped into the text', async () => {
    const escaped = rss(googleItem()).replace(/>(Kettle|https[^<]+|1299[^<]+)</g, '>&lt;![CDATA[$1]]&gt;<');

    expect((await read(escaped)).offers).toMatchObject([{ name: 'Kettle', url: LINK, price: '1299.90' }]);
  });

  test("takes a missing currency from the settings, else from the link's country", async () => {
    const content = 'title,link,price\nKettle,https://sklep.pl/k,45\n';

    expect((await read(content)).offers[0].currency).toBe('PLN');
    expect((await read(content, { currency: 'TL' })).offers[0].currency).toBe('TRY');
  });

  test('asks for the encoding of a table that is not UTF-8', async () => {
    const content = Buffer.from(`title,link,price\nKa\xfe\xfdk,${LINK},45\n`, 'latin1');

    expect((await read(content)).problems).toEqual([expect.stringContaining('"encoding"')]);
    expect((await read(content, { encoding: 'windows-1254' })).offers[0].name).toBe('Kaşık');
  });

  test('names a letter that was broken before the file was saved', async () => {
    const { problems } = await read(`title,link,price\nKa\uFFFDık,${LINK},45\n`);

    expect(problems).toEqual([expect.stringContaining('its name has a broken letter')]);
  });

  test('reads rows and items that straddle chunks', async () => {
    const ids = Array.from({ length: 4000 }, (_, at) => `k${at}`);
    const table = `id,title,link,price\n${ids.map((id) => `${id},"Kettle,\n""${'ş'.repeat(30)}""",${LINK},5`).join('\n')}`;

    for (const content of [table, rss(...ids.map((id) => googleItem('', id)))])
      expect((await read(content)).entries.map((entry) => entry.key)).toEqual(ids);
  });
});

describe('prices', () => {
  const priced = async (content, options) => (await read(content, options)).entries[0];

  test('takes a sale price only when it is above zero and below the price', async () => {
    const withSale = (sale) => priced(rss(googleItem(`<g:sale_price>${sale} TRY</g:sale_price>`)));

    expect((await withSale('999')).offer).toMatchObject({ price: '999', listPrice: '1299.90' });
    expect((await withSale('0.00')).offer).toMatchObject({ price: '1299.90', listPrice: null });
    expect((await withSale('1299.9')).offer).toMatchObject({ price: '1299.90', listPrice: null });
  });

  test('honours the dates of a sale and says when the price next changes', async () => {
    const content = rss(
      googleItem(`<g:sale_price>999 TRY</g:sale_price>
        <g:sale_price_effective_date>2027-01-06T00:00+0300/2027-01-08T00:00+0300</g:sale_price_effective_date>`),
    );
    const on = (day) => priced(content, { now: new Date(day) });

    expect(await on('2027-01-05')).toMatchObject({
      offer: { price: '1299.90' },
      changesAt: new Date('2027-01-05T21:00Z'),
    });
    expect(await on('2027-01-07')).toMatchObject({
      offer: { price: '999' },
      changesAt: new Date('2027-01-07T21:00Z'),
    });
    expect(await on('2027-01-09')).toMatchObject({ offer: { price: '1299.90' }, changesAt: null });
  });

  test('adds VAT to a price without it, and asks when the file does not say', async () => {
    const withFlag = (flag) => ticimax(`<SatisFiyati>67,7966</SatisFiyati><KdvOrani>18,00</KdvOrani>${flag}`);

    expect((await priced(withFlag('<KDVDahil>false</KDVDahil>'))).offer.price).toBe('80');
    expect((await priced(withFlag('<KDVDahil>true</KDVDahil>'))).offer.price).toBe('67.7966');
    expect((await priced(withFlag(''))).problem).toContain('"pricesIncludeVat"');
    expect((await priced(withFlag(''), { pricesIncludeVat: false })).offer.price).toBe('80');
  });

  test.each([
    ['Cena (netto);Cena (brutto)', '100;123'],
    ['Price (excl. VAT);Price (incl. VAT);Sale price (excl. VAT)', '100;123;110'],
    ['Fiyat (KDV Hariç);KDV', '100;23'],
    ['Cena [zł netto];Cena [zł]', '100;123'],
    ['Fiyat;KDV (%)', '100 TL + KDV;23'],
  ])('gives the price with VAT from the columns %s', async (columns, cells) => {
    expect((await priced(`title;link;${columns}\nKettle;${LINK};${cells}\n`)).offer.price).toBe('123');
  });

  test('never takes a price that is marked as without VAT for the whole price', async () => {
    for (const table of [
      `title;link;Preis (zzgl. MwSt.)\nKettle;${LINK};100\n`,
      `title;link;cena\nKettle;${LINK};100 zł netto\n`,
    ])
      expect((await priced(table)).problem).toBe('its price is without VAT, and it has no VAT rate');
  });

  test("the store's own mapping can name a column with brackets", async () => {
    const table = `title;link;Fiyat (bayi);Fiyat (perakende)\nKettle;${LINK};100;123\n`;

    expect((await priced(table, { fields: { price: 'Fiyat (perakende)' } })).offer.price).toBe('123');
  });

  test('reads 1.299 by the decimal mark of the other rows, and asks when there is none', async () => {
    const table = (other) => `title;link;price\nKettle;${LINK};1.299 TL\nCup;${LINK};${other}\n`;

    expect((await priced(table('49,90 TL'))).offer.price).toBe('1299');
    expect((await priced(table('49 TL'))).problem).toContain('"decimal"');
    expect((await priced(table('49 TL'), { decimal: ',' })).offer.price).toBe('1299');
  });
});

describe('damage', () => {
  test.each([
    [`Cup,${LINK},ask us`, '"ask us" is not a price'],
    [`Cup,${LINK},-5`, '"-5" is not a price'],
    [`Cup,${LINK},1,299.00`, 'it has 4 cells, but the header has 3'],
    [`Cup,${LINK},0`, 'it has no price'],
    ['Cup,javascript:alert(1),5', '"javascript:alert(1)" is not a web address'],
    [`,${LINK},5`, 'it has no name'],
  ])('reports the row %s and keeps the rest', async (bad, problem) => {
    const { offers, problems } = await read(`title,link,price\nKettle,${LINK},5\n${bad}\nPan,${LINK},7\n`);

    expect(offers.map((offer) => offer.name)).toEqual(['Kettle', 'Pan']);
    expect(problems).toEqual([`3: ${problem}`]);
  });

  test('never takes half an item for a whole one', async () => {
    const whole = rss(googleItem(), googleItem('', 'k2'));
    const { offers, problems } = await read(whole.slice(0, whole.lastIndexOf('99.90')));

    expect(offers).toHaveLength(1);
    expect(problems).toEqual(['2: the file is cut short here']);
  });

  test.each([
    ['', 'it is empty'],
    [rss(), 'it lists no products'],
    ['<!DOCTYPE html><html><body>Log in</body></html>', 'web page'],
    ['a,b\n1,2\n', 'no row near its top'],
    ['<a>'.repeat(2000), 'nest more than'],
  ])('refuses a file that is no catalog (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe('what a spreadsheet does to a table', () => {
  const row = (id, price, gtin = '', mpn = '') =>
    read(`id;title;link;price;gtin;mpn\n${id};Kettle;${LINK};${price};${gtin};${mpn}\n`);

  test.each(['12.May', '01.Ara', 'Oca.99', '12-maj', '12.05.2027'])(
    'the price %s is known for a date',
    async (price) => {
      expect((await row('k1', price)).problems).toEqual([
        expect.stringContaining(`into the date "${price}"`),
      ]);
    },
  );

  test('full-width digits are digits', async () => {
    expect((await row('k1', '１２９９．９０ EUR')).offers).toMatchObject([{ price: '1299.90' }]);
  });

  test('a currency in the place of a month is no date', async () => {
    expect((await row('k1', '12.- EUR')).offers).toMatchObject([{ price: '12' }]);
    expect((await row('k1', '12. EUR')).offers).toMatchObject([{ price: '12' }]);
  });

  test('a rounded id is reported, and other rounded codes are left out', async () => {
    expect((await row('8,68E+12', '45,00')).problems).toEqual([expect.stringContaining('rounded its id')]);
    expect((await row('k1', '45,00', '4,00638E+12', '1.2E+11')).offers).toMatchObject([
      { gtin: null, mpn: null },
    ]);
  });

  test('an id that was saved as a decimal number is the same id', async () => {
    expect((await row('101.0', '45,00')).entries).toMatchObject([{ key: '101', offer: { sku: '101' } }]);
  });

  test('codes kept as text, and a UPC that lost its zero, are read whole', async () => {
    expect((await row('="007"', '45,00', '36000291452', "'0042")).offers).toMatchObject([
      { sku: '007', gtin: '036000291452', mpn: '0042' },
    ]);
  });
});

test.each(['5901234123457.0', '5,901,234,123,457'])('the barcode %s is read whole', async (gtin) => {
  const { offers } = await read(`title;link;price;gtin\nKettle;${LINK};5;${gtin}\n`);

  expect(offers).toMatchObject([{ gtin: '5901234123457' }]);
});
