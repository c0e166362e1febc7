import type { Availability } from '@mannerly/page-reader/offer';
import type { Field } from './fields.ts';

export interface Format {
  name: string;
  /** The XML elements that hold one product. A table's rows need none. */
  items: string[];
  /** The path, inside a product, of each of its variants. Every variant is an offer. */
  variants?: string;
  /** Paths, or column names, separated by `|`. The first that has a value counts. `~` is the variant. */
  fields: Partial<Record<Field, string>>;
  currency?: string;
  /** Left out where the format does not settle it. */
  pricesIncludeVat?: boolean;
  availabilityCodes?: Record<string, Availability>;
}

/** A file is read by the format that finds the most fields in it; on a tie, the earlier one. */
export const FORMATS: Format[] = [
  {
    name: 'Google Merchant',
    items: ['item', 'entry'],
    fields: {
      id: 'id',
      name: 'title|structured_title/content',
      url: 'link|link/@href',
      price: 'price',
      salePrice: 'sale_price',
      salePeriod: 'sale_price_effective_date',
      currency: 'currency',
      availability: 'availability',
      stock: 'quantity',
      gtin: 'gtin',
      sku: 'sku|id',
      mpn: 'mpn',
      brand: 'brand',
      image: 'image_link',
      category: 'product_type|google_product_category',
      seller: 'external_seller_id',
      shipping: 'shipping/price',
      shippingCountry: 'shipping/country',
      freeShippingFrom: 'free_shipping_threshold/price_threshold|free_shipping_threshold',
      freeShippingCountry: 'free_shipping_threshold/country',
      subscription: 'subscription_cost/amount|subscription_cost',
      instalment: 'installment/amount|installment',
      instalments: 'installment/months',
      paused: 'pause',
      expires: 'expiration_date',
      condition: 'condition',
      variant: 'color|size',
    },
  },
  {
    name: 'Akakçe',
    items: ['product'],
    currency: 'TRY',
    pricesIncludeVat: true,
    fields: {
      name: 'name',
      url: 'url',
      price: 'price',
      currency: 'currency',
      stock: 'quantity',
      gtin: 'barcode|gtin',
      sku: 'sku',
      brand: 'productBrand|brand',
      image: 'imgUrl',
      category: 'productCategory',
      shipping: 'shipPrice',
      variant: 'renk|beden|ölçü|adet',
    },
  },
  {
    name: 'Ceneo',
    items: ['o'],
    currency: 'PLN',
    availabilityCodes: { 90: 'preorder', 99: 'unknown', 110: 'preorder' },
    fields: {
      id: '@id',
      name: 'name',
      url: '@url',
      price: '@price',
      availability: '@avail',
      stock: '@stock',
      gtin: 'attrs/a[EAN]|attrs/a[ISBN]',
      sku: '@id',
      mpn: 'attrs/a[Kod producenta]',
      brand: 'attrs/a[Producent]',
      image: 'imgs/main/@url',
      category: 'cat',
      variant: 'attrs/a[Kolor]|attrs/a[Rozmiar]',
    },
  },
  {
    name: 'YML',
    items: ['offer'],
    fields: {
      id: '@id',
      name: 'name|model',
      url: 'url',
      price: 'price',
      listPrice: 'oldprice|price_old',
      currency: 'currencyId',
      availability: '@available|available',
      stock: 'stock_quantity|quantity_in_stock|count',
      gtin: 'barcode',
      sku: '@id',
      mpn: 'vendorCode',
      brand: 'vendor',
      image: 'picture',
      variant: 'param[Цвет]|param[Размер]',
    },
  },
  {
    name: 'Ticimax',
    items: ['Urun'],
    variants: 'UrunSecenek/Secenek',
    currency: 'TRY',
    fields: {
      id: '~/VaryasyonID',
      name: 'UrunAdi',
      url: 'UrunUrl',
      price: '~/SatisFiyati',
      salePrice: '~/IndirimliFiyat',
      vatRate: '~/KdvOrani',
      vatIncluded: '~/KDVDahil',
      currency: '~/ParaBirimiKodu|~/ParaBirimi',
      availability: '~/StokDurumu',
      stock: '~/StokAdedi',
      gtin: '~/Barkod',
      sku: '~/StokKodu',
      brand: 'Marka',
      image: 'Resimler/Resim',
      category: 'KategoriTree|Kategori',
      variant: '~/EkSecenekOzellik/Ozellik/@Deger|~/EkSecenekOzellik/Ozellik',
    },
  },
  {
    name: 'ikas',
    items: ['product'],
    variants: 'variants/variant',
    fields: {
      id: '~/id',
      name: 'name',
      url: 'metaData/slug',
      price: '~/prices/price/sellPrice',
      salePrice: '~/prices/price/discountPrice',
      currency: '~/prices/price/currency',
      stock: '~/stocks/stock/stockCount',
      deleted: 'deleted',
      gtin: '~/barcodeList/barcode',
      sku: '~/sku',
      brand: 'brand/name',
      image: '~/images/image/imageUrl',
      category: 'category_path|categories/category/name',
      variant: '~/variantValues/variantValue/variantValueName',
    },
  },
  {
    // Lists from Turkish stock-keeping programs, which number their price lists and keep them net of VAT.
    name: 'numbered price lists',
    items: ['urun'],
    pricesIncludeVat: false,
    fields: {
      id: 'UrunId',
      name: 'StokAdi',
      url: 'url',
      price: 'SatisFiyati1',
      vatRate: 'KdvOrani',
      currency: 'SatisFiyati1ParaBirimi',
      stock: 'Envanter',
      active: 'Durumu',
      gtin: 'Barkod',
      sku: 'StokKodu',
      mpn: 'UreticiKodu',
      brand: 'MarkaAdi',
      image: 'Resim',
    },
  },
];

/** Everyday names in English, Turkish, Polish and German. They also fill in what a format's row leaves out. */
export const COMMON_NAMES: Format = {
  name: 'common names',
  items: ['product', 'item', 'offer', 'urun', 'produkt'],
  fields: {
    id: 'id|@id|product id|ürün id',
    name: 'title|name|product name|ürün adı|başlık|nazwa|nazwa produktu|produktname',
    url: 'link|url|product url|ürün linki|ürün url|slug',
    price: 'price|regular price|fiyat|satış fiyatı|cena|cena brutto|preis',
    salePrice: 'sale price|discounted price|indirimli fiyat|cena promocyjna|sonderpreis',
    listPrice: 'list price|old price|compare at price|piyasa fiyatı|eski fiyat|stara cena',
    netPrice: 'net price|price without vat|price excl vat|kdv hariç fiyat|cena netto|nettopreis',
    vatRate: 'vat|vat rate|tax rate|kdv|kdv oranı|stawka vat|mwst',
    vatIncluded: 'vat included|kdv dahil',
    currency: 'currency|price/@currency|para birimi|döviz|waluta|währung',
    availability: 'availability|in stock|stock status|stok durumu|dostępność|verfügbarkeit',
    stock: 'stock|quantity|stok|stok adedi|stan|ilość|bestand',
    gtin: 'gtin|ean|barcode|upc|barkod|kod ean',
    sku: 'sku|stok kodu|ürün kodu|kod produktu|artikelnummer',
    mpn: 'mpn|kod producenta',
    brand: 'brand|manufacturer|marka|producent|marke|hersteller',
    image: 'image link|image|image url|resim|görsel|zdjęcie|bild',
    category: 'category|kategori|kategoria|kategorie',
    shipping:
      'shipping|shipping cost|shipping price|delivery cost|kargo ücreti|kargo fiyatı|kargo bedeli|koszt dostawy|koszt wysyłki|versandkosten',
    condition: 'condition',
    variant: 'color|colour|renk|kolor|farbe|size|beden|rozmiar|größe',
  },
};

/** The currency of a price that names none, by the country in its link. */
export const HOME_CURRENCY = new Map(
  Object.entries({ TRY: 'tr', PLN: 'pl', EUR: 'de at fr it es nl', GBP: 'uk', UAH: 'ua', CZK: 'cz' }).flatMap(
    ([currency, domains]) => domains.split(' ').map((domain) => [domain, currency]),
  ),
);
