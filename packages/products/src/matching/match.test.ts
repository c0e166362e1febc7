import { expect, test } from '@jest/globals';
import { chooseProduct } from './choose.ts';
import { matchKeys } from './keys.ts';
import { matchPair } from './pairs.ts';
import { profileOf } from './profile.ts';

const SAME = [
  ['Apple iPhone 15 128GB Siyah', 'iPhone 15 128 GB Siyah Cep Telefonu (Apple Türkiye Garantili)'],
  ['Apple iPhone 15 128GB Black', 'Apple iPhone 15 128 GB Czarny'],
  ['Smartfon Apple iPhone 15 128GB Czarny', 'Apple iPhone 15 128 GB czarny'],
  ['Samsung Galaxy S24 256GB Siyah', 'Samsung Galaxy S24 256 GB Siyah Akıllı Telefon'],
  ['Sony WH-1000XM5 Kablosuz Kulaklık Siyah', 'Słuchawki bezprzewodowe SONY WH1000XM5 czarne'],
  ['Sony WH-1000XM5 Wireless Headphones', 'Sony WH1000XM5 Noise Cancelling Headphones'],
  ['Philips HD9252/90 Airfryer Fritöz', 'PHILIPS Airfryer HD9252/90 Frytkownica beztłuszczowa'],
  ['Coca-Cola Napój gazowany 1,5 l', 'Coca Cola napój gazowany 1500ml'],
  ['LEGO Technic 42151 Bugatti Bolide', 'Klocki LEGO 42151 Technic Bugatti Bolide'],
  ['Logitech MX Master 3S Kablosuz Mouse Grafit', 'Logitech MX Master 3S Mouse Kablosuz - Grafit'],
  ['Dyson V15 Detect Absolute Kablosuz Süpürge', 'Dyson V15 Detect Absolute Şarjlı Dikey Süpürge'],
  ['Nescafe Gold Kavanoz 200 gr', 'Nescafé Gold Çözünebilir Kahve 200 G Cam Kavanoz'],
  ['Logitech MX Master 3S Grafit', 'Logitech MX Master 3S Kablosuz Performans Mouse - Grafit'],
  ['Thermos Funtainer Termos 0,47 L Mavi', 'Thermos Funtainer Mavi Termosu 470 ml (2 Yıl Türkiye Garantili)'],
  ['Yamaha YST-FSW150BK Subwoofer Black', 'Yamaha YSTFSW150BL Subwoofer'],
];

const DIFFERENT = [
  ['Apple iPhone 15 128GB Siyah', 'Apple iPhone 14 128GB Siyah'],
  ['Apple iPhone 15 128GB Siyah', 'Apple iPhone 15 Pro 128GB Siyah'],
  ['Apple iPhone 15 128GB Siyah', 'Apple iPhone 15 128GB Siyah Kılıf'],
  ['Apple iPhone 16 128GB Siyah', 'Apple iPhone 16e 128GB Siyah'],
  ['Apple iPhone 15 128GB', 'Apple iPhone 15 128GB Mavi'],
  ['Google Pixel 8 128GB Obsidian', 'Google Pixel 8 128GB Hazel'],
  ['Samsung Galaxy S24 256GB Onyx', 'Samsung Galaxy S24+ 256GB Onyx'],
  ['Samsung Galaxy S24 8/128GB Siyah', 'Samsung Galaxy S24 8/256GB Siyah'],
  ['Samsung Galaxy A55 8GB 256GB Siyah', 'Samsung Galaxy A55 12GB 256GB Siyah'],
  ['Samsung Galaxy A15 4G 128GB Siyah', 'Samsung Galaxy A15 5G 128GB Siyah'],
  ['Sony WH-1000XM5 Headphones', 'Sony WH-1000XM4 Headphones'],
  ['Sony WH-1000XM5 Headphones', 'Sony WF-1000XM5 Headphones'],
  ['Sony WH-1000XM5 Headphones', 'Audio cable for Sony WH-1000XM5 Headphones'],
  ['Philips HD9252/90 Airfryer', 'Philips HD9252/00 Airfryer'],
  ['MSI GeForce RTX 4070 Gaming X 12GB', 'MSI GeForce RTX 4070 Ventus 12GB'],
  ['MSI GeForce RTX 4070 12GB', 'MSI GeForce RTX 4070 Super 12GB'],
  ['Asus GeForce RTX 4070 12GB', 'MSI GeForce RTX 4070 12GB'],
  ['Lenovo IdeaPad i5-1235U 8GB 512GB', 'Lenovo ThinkPad i5-1235U 8GB 512GB'],
  ['Nike Air Max 90 Erkek Ayakkabı 42', 'Nike Air Max 90 Erkek Ayakkabı 43'],
  ['Nike DH8010-100 Air Max 42', 'Nike DH8010-100 Air Max 43'],
  ['Adidas Trefoil T-Shirt GN3462 M', 'Adidas Trefoil T-Shirt GN3462 XL'],
  ['Adidas Trefoil T-Shirt S Black', 'Adidas Trefoil T-Shirt L Black'],
  ["Levi's 501 Original Jeans W32 L32", "Levi's 501 Original Jeans W34 L32"],
  ['Coca-Cola Napój gazowany 1,5 l', 'Coca-Cola Zero Napój gazowany 1,5 l'],
  ["Duracell AA Kalem Pil 4'lü", "Duracell AAA Kalem Pil 4'lü"],
  ["Duracell AA Kalem Pil 4'lü", "Duracell AA Kalem Pil 8'li"],
  ['Samsung QE55Q60C 55" QLED TV', 'Samsung QE65Q60C 65" QLED TV'],
  ['Logitech MX Master 3S Kablosuz Mouse Grafit', 'Logitech MX Master 3 Kablosuz Mouse Grafit'],
  ['Apple AirPods Pro Kablosuz Kulaklık Beyaz', 'Apple AirPods Pro 2 Kablosuz Kulaklık Beyaz'],
  ['Canon EOS R6 Body', 'Canon EOS R6 Mark II Body'],
  ['Sony Alpha ILCE-7M3 body', 'Sony Alpha ILCE-7M3 body (used)'],
  ['Bosch GSR 12V-15 Akülü Vidalama', 'Bosch GSR 12V-35 Akülü Vidalama'],
  ['Dyson V15 Detect Süpürge', 'Dyson V15 Detect Süpürge Filtresi'],
  ['Dyson V15 Detect Vacuum', 'Filter for Dyson V15 Detect Vacuum'],
  ['IKEA Malm yatak 160x200 beyaz', 'IKEA Malm yatak 140x200 beyaz'],
  ['Canon PG-545 Black Ink', 'Canon PG-545XL Black Ink'],
  // The words that these share are common in their trade, but missing from the built-in list.
  ['Royal Canin Yetişkin Kedi Maması Kısırlaştırılmış 2 kg', 'Royal Canin Yetişkin Kedi Maması 2 kg'],
  ['Elidor Onarıcı Bakım Şampuanı Keratinli 400 ml', 'Elidor Onarıcı Bakım Şampuanı 400 ml'],
  ['Winiary majonez dekoracyjny lekki słoik 400 ml', 'Winiary majonez dekoracyjny słoik 400 ml'],
];

test.each(SAME)('%s is %s, and the index brings them together', (a, b) => {
  const [keys, otherKeys] = [a, b].map((name) => matchKeys(profileOf({ name })));

  expect(matchPair({ a: { name: a }, b: { name: b } }).same).toBe(true);
  expect(keys.filter((key) => otherKeys.includes(key))).not.toEqual([]);
});

test.each(DIFFERENT)('%s is not %s', (a, b) => {
  expect(matchPair({ a: { name: a }, b: { name: b } }).same).toBe(false);
  expect(matchPair({ a: { name: b }, b: { name: a } }).same).toBe(false);
});

const PARTS = [
  ['Samsung 55CU7000 55 inç 4K Smart LED TV', 'Samsung 55CU7000 Anakart'],
  ['Samsung 55CU7000 55 inç 4K Smart LED TV', 'Samsung 55CU7000 Uyumlu TV Kumandası'],
  ['Philips HD9252/90', 'Philips HD9252/90 Sepeti'],
  // In none of the lists, so known by their place: after the machine's noun, instead of it, or first in Polish.
  ['Bosch WAN24200TR Çamaşır Makinesi', 'Bosch WAN24200TR Çamaşır Makinesi Kasnağı'],
  ['Maytag MVW6230 Washer', 'Maytag MVW6230 Washer Agitator'],
  ['Maytag MVW6230 Washer', 'Maytag MVW6230 Agitator'],
  ['Odkurzacz Bosch BGL38BA3AU', 'Zwijacz Bosch BGL38BA3AU'],
  ['Miele G7100SC Geschirrspüler', 'Miele G7100SC Geschirrspülersprüharm'],
];

test.each(PARTS)('%s is not its part, %s', (a, b) => {
  expect(matchPair({ a: { name: a }, b: { name: b } })).toEqual({
    same: false,
    reason: 'one is a part or accessory',
  });
});

test.each([
  [{ name: 'Acme KX4410 Mouse' }, { name: 'Acme KX4410 Mouse w/USB Adapter' }],
  [{ name: 'Acme KX4410 Drill' }, { name: 'Acme KX4410 Drill without Battery' }],
  [{ name: 'Fox Case KX4410 Camera Case', brand: 'Fox Case' }, { name: 'Fox KX4410 Camera Bag' }],
])('%j and %j name the same kind of thing', (a, b) => {
  expect(matchPair({ a, b }).reason).not.toBe('one is a part or accessory');
});

test('prices and categories tell a part from its machine where the titles cannot', () => {
  const [a, b] = [{ name: 'Acme KX4410 Zither' }, { name: 'Acme KX4410 Zither Plectra' }];
  const costing = (offer, price, currency = 'EUR') => ({ ...offer, price, currency });
  const filed = (offer, category) => ({ ...offer, category });

  expect(matchPair({ a: costing(a, 400), b: costing(b, '390.00') }).same).toBe(true);
  expect(matchPair({ a: costing(a, 400), b: costing(b, 150) }).same).toBe(false);
  expect(matchPair({ a: costing(a, 1700, 'PLN'), b: costing(b, 390) }).same).toBe(true);
  expect(matchPair({ a: filed(a, 'Music > Zithers'), b: filed(b, 'Music > Accessories') }).same).toBe(false);
  expect(() => matchPair({ a: costing(a, 'cheap'), b })).toThrow('"a" has a price that is no amount');
});

test('a title with no size is at most a near match for one with a size, and only if the prices allow it', () => {
  const name = 'Lenor Gold Orchid płyn do płukania tkanin';
  const choice = (sizedPrice, price) =>
    chooseProduct({ seller: 'a', profile: profileOf({ name, price }) }, [
      { members: [{ seller: 'b', profile: profileOf({ name: `${name} 1420 ml`, price: sizedPrice }) }] },
    ]);
  const near = { same: false, reason: 'only one states its size' };

  expect([choice(20, 22), choice(null, null)]).toMatchObject([near, near]);
  expect([choice(20, 9), choice(20, null)]).toEqual([null, null]);
});

test('equal titles match whatever their prices, so that the ranking can set a wrong one aside', () => {
  const name = 'Apple iPhone 15 128GB Siyah';

  expect(matchPair({ a: { name, price: 41.5 }, b: { name, price: 41_000 } }).same).toBe(true);
});

const byBarcodes = (gtin, other = gtin) =>
  matchPair({ a: { name: 'Kettle', gtin }, b: { name: 'Czajnik', gtin: other } });

test('GTIN-8, 12, 13 and 14 are one code', () => {
  expect(byBarcodes('036000291452', '0036000291452')).toEqual({ same: true, reason: 'same barcode' });
  expect(byBarcodes('96385074', '00000096385074').same).toBe(true);
});

test.each([
  '2001234567893',
  '0212345678909',
  '20123451',
  '1234567890128',
  '1111111111116',
  '9999999999994',
  '8690000000005',
])('the in-store or placeholder code %s does not count', (gtin) => expect(byBarcodes(gtin).same).toBe(false));

test('different barcodes outweigh equal titles', () => {
  const name = 'Sony WH-1000XM5 Headphones';

  expect(matchPair({ a: { name, gtin: '036000291452' }, b: { name, gtin: '5901234123457' } })).toEqual({
    same: false,
    reason: 'different barcodes',
  });
});

test.each([
  [{ name: 'Phone 128 GB' }, { name: 'Phone 256GB' }, 'capacity'],
  [{ name: 'Telefon Siyah' }, { name: 'Telefon biały' }, 'colour'],
  [{ name: 'Woda 1,5 l' }, { name: 'Woda 6 x 1,5 l' }, 'pack count'],
  [{ name: 'Koşu ayakkabısı 42 numara' }, { name: 'Buty rozmiar 43' }, 'size'],
  [{ name: 'Phone', condition: 'refurbished' }, { name: 'Phone' }, 'condition'],
])('one barcode does not join %j and %j', (a, b, trait) => {
  const gtin = '5901234123457';

  expect(matchPair({ a: { ...a, gtin }, b: { ...b, gtin } })).toEqual({
    same: false,
    reason: `different ${trait}`,
  });
});

test('brand and model number match whatever the titles, and a model number alone does not', () => {
  const a = { name: 'Czajnik elektryczny', brand: 'Bosch', mpn: 'TWK3P420' };
  const b = { name: 'Su ısıtıcısı', brand: 'BOSCH', mpn: 'twk-3p420' };

  expect(matchPair({ a, b })).toEqual({ same: true, reason: 'same model number (TWK3P420)' });
  expect(matchPair({ a, b: { ...b, brand: 'Tefal' } })).toEqual({ same: false, reason: 'different brand' });
});

const member = (seller, name) => ({ id: 0, seller, profile: profileOf({ name: `Sony WH-1000XM5 ${name}` }) });

test('an offer that fits two variants joins neither', () => {
  const black = { productId: 1, members: [member('a', 'Black')] };
  const white = { productId: 2, members: [member('b', 'White')] };

  expect(chooseProduct(member('c', ''), [black])).toMatchObject({ productId: 1, same: true });
  expect(chooseProduct(member('c', ''), [black, white])).toMatchObject({ same: false });
});

test('a vague member is no bridge between a part and its machine', () => {
  const headphones = { productId: 1, members: [member('a', 'Headphones'), member('b', '')] };

  expect(chooseProduct(member('c', 'Headphones Headband'), [headphones])).toBeNull();
});

test('the very same words single one product out among others that fit', () => {
  const candidates = ['', 'Black', 'Wireless'].map((name, productId) => ({
    productId,
    members: [member('a', name)],
  }));

  expect(chooseProduct(member('b', 'Black'), candidates)).toMatchObject({ productId: 1, same: true });
});

test('a vague member is no bridge between two variants', () => {
  const black = { productId: 1, members: [member('a', 'Black'), member('b', '')] };

  expect(chooseProduct(member('c', 'White'), [black])).toBeNull();
});

test("one seller's two listings stay two products", () => {
  expect(chooseProduct(member('a', 'Smoky'), [{ productId: 1, members: [member('a', 'Sandy')] }])).toBeNull();
});

test('where a shop has put one barcode on two things, the likelier title decides', () => {
  const coded = (seller, name) => ({ seller, profile: profileOf({ name, gtin: '5901234123457' }) });
  const candidates = ['Acme Violin Bow', 'Acme Guitar Stand'].map((name, productId) => ({
    productId,
    members: [coded('a', name)],
  }));

  expect(chooseProduct(coded('b', 'Guitar Stand Acme'), candidates)).toMatchObject({ productId: 1 });
});
