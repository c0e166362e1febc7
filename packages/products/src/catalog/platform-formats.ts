import { InputError } from '@mannerly/platform/errors';
import { parseCondition, parseMachinePrice } from '@mannerly/page-reader/offer';
import { YES } from './fields.ts';
import type { Format } from './format.ts';
import { lessPercent } from './prices.ts';

/** Shopify's name for the one variant of a product that has no options. */
export const NO_OPTIONS = 'Default Title';

/** Goods that take more days than this to dispatch are not in stock. */
const LONGEST_DISPATCH = 14;

const T_SOFT: Format = {
  name: 'T-Soft',
  items: ['product'],
  variants: 'subproducts/subproduct',
  knownBy: 'price_special_vat_included|price_list_vat_included',
  currency: 'TRY',
  decimal: '.',
  pricesIncludeVat: false,
  fields: {
    id: '~/code|~/ws_code|code',
    name: 'name',
    url: 'product_link',
    price: 'price_list_vat_included|price_special_vat_included',
    salePrice: 'price_special_vat_included',
    vatRate: 'vat',
    currency: 'currency',
    stock: '~/stock|stock',
    gtin: '~/barcode|barcode',
    sku: '~/ws_code|ws_code',
    brand: 'brand',
    image: 'images/img_item',
    category: 'category_path',
    variant: '~/type1|~/type2',
  },
  inputs: {
    list: 'price_list_vat_included',
    netList: 'price_list',
    netSale: 'price_special',
    ownList: '~/price_list',
    ownSale: '~/price_special',
  },

  // A variant's prices are without VAT. They are zero, or repeat the product's, where it has none of its own.
  prices({ amount, plusVat }) {
    const [netList, netSale] = [amount('netList'), amount('netSale')];
    const [ownList, ownSale] = [amount('ownList'), amount('ownSale')];

    return (ownList ?? netList) !== netList || (ownSale ?? netSale) !== netSale
      ? { regular: plusVat(ownList ?? netList), sale: plusVat(ownSale) }
      : { regular: amount('list') ?? plusVat(netList), sale: amount('salePrice') ?? plusVat(netSale) };
  },
};

const IDEASOFT: Format = {
  name: 'IdeaSoft',
  items: ['item'],
  variants: 'variants/variant',
  knownBy: 'price1',
  currency: 'TRY',
  decimal: '.',
  pricesIncludeVat: false,
  fields: {
    id: '~/vStockCode|stockCode',
    name: 'label',
    url: 'productLink',
    price: 'price1',
    vatRate: 'tax',
    currency: 'currencyAbbr',
    stock: '~/vStockAmount|stockAmount',
    active: 'status',
    gtin: '~/vBarcode|barcode',
    sku: '~/vStockCode|stockCode',
    brand: 'brand',
    image: 'picture1Path',
    category: 'category',
    variant: '~/options/option/variantValue',
  },
  inputs: {
    ownPrice: '~/vPrice1',
    rebate: '~/vRebate|rebate',
    rebateType: '~/vRebateType|rebateType',
    mainCategory: 'mainCategory',
    subCategory: 'subCategory',
  },
  derived: {
    category: (read) =>
      ['mainCategory', 'category', 'subCategory'].flatMap((level) => read(level) ?? []).join(' > ') || null,
  },

  // A rebate of type 1 is a percentage. Any other is the reduced price, unless it might as well be the amount off.
  prices({ read, amount, plusVat }) {
    const [net, rebate] = [amount('ownPrice') ?? amount('price'), amount('rebate')];
    const regular = plusVat(net);
    if (net === null || rebate === null) return { regular, sale: null };

    const isPercent = read('rebateType') === '1';
    if (isPercent ? Number(rebate) >= 100 : 2 * Number(rebate) < Number(net))
      throw new InputError(`its rebate of ${rebate} is neither a percentage nor clearly a reduced price`);

    return { regular, sale: plusVat(isPercent ? lessPercent(net, Number(rebate)) : rebate) };
  },
};

const CIMRI: Format = {
  name: 'Cimri',
  items: ['MerchantItem'],
  knownBy: 'pricePlusTax',
  currency: 'TRY',
  pricesIncludeVat: true,
  fields: {
    id: 'merchantItemId',
    name: 'itemTitle',
    url: 'itemUrl',
    // The lower `priceEft` is only for those who pay by bank transfer.
    price: 'pricePlusTax',
    stock: 'stockStatus',
    gtin: 'eans/ean|ean',
    brand: 'brand',
    image: 'itemImageUrl',
    category: 'merchantItemCategoryName',
    shipping: 'shippingFee',
  },
};

const HEUREKA: Format = {
  name: 'Heureka',
  items: ['SHOPITEM'],
  knownBy: 'PRICE_VAT',
  pricesIncludeVat: true,
  fields: {
    id: 'ITEM_ID',
    name: 'PRODUCTNAME|PRODUCT',
    url: 'URL',
    price: 'PRICE_VAT',
    gtin: 'EAN|ISBN',
    mpn: 'PRODUCTNO',
    brand: 'MANUFACTURER',
    image: 'IMGURL',
    category: 'CATEGORYTEXT',
    shipping: 'DELIVERY/DELIVERY_PRICE',
    condition: 'ITEM_TYPE',
  },
  inputs: { dispatch: 'DELIVERY_DATE' },
  derived: {
    // Days until dispatch, or the day on which it goes on sale.
    availability(read) {
      const dispatch = read('dispatch') ?? '';
      if (!/^\d/.test(dispatch)) return read('availability');

      return Number(dispatch) <= LONGEST_DISPATCH ? 'in stock' : 'preorder';
    },
    // Only goods that are not new need a type, which the Czech and Slovak feeds call `bazar`.
    condition: (read) => read('condition') && (parseCondition(read('condition')) ?? 'used'),
  },
};

const SHOPIFY: Format = {
  name: 'Shopify',
  items: [],
  variants: 'variants',
  knownBy: '~/option1|~/compare_at_price',
  decimal: '.',
  link: '/products/{}',
  fields: {
    id: '~/id',
    name: 'title',
    url: 'handle',
    price: '~/price',
    listPrice: '~/compare_at_price',
    availability: '~/available',
    gtin: '~/barcode',
    sku: '~/sku',
    brand: 'vendor',
    image: '~/featured_image/src|images/src',
    category: 'product_type',
    variant: '~/option1|~/option2|~/option3',
  },
  derived: {
    url: (read) =>
      read('url') &&
      read('url') + ((read('variant') ?? NO_OPTIONS) === NO_OPTIONS ? '' : `?variant=${read('id')}`),
  },
};

const WOOCOMMERCE: Format = {
  name: 'WooCommerce',
  items: [],
  knownBy: 'prices/currency_minor_unit',
  decimal: '.',
  fields: {
    id: 'id',
    name: 'name',
    url: 'permalink',
    price: 'prices/price',
    currency: 'prices/currency_code',
    availability: 'is_in_stock',
    active: 'is_purchasable',
    sku: 'sku',
    brand: 'brands/name',
    image: 'images/src',
    category: 'categories/name',
    variant: 'variation',
  },
  inputs: {
    regular: 'prices/regular_price',
    decimals: 'prices/currency_minor_unit',
    dearest: 'prices/price_range/max_amount',
    onBackorder: 'is_on_backorder',
  },
  derived: {
    availability: (read) => (YES.test(read('onBackorder') ?? '') ? 'preorder' : read('availability')),
  },

  // Amounts are whole cents. With a range, the price is the cheapest variant's and the regular one may be another's.
  prices({ read, amount }) {
    const decimals = read('decimals') ?? '';
    const inUnits = (name: string) => {
      if (!/^\d$/.test(decimals) || !/^\d*$/.test(read(name) ?? ''))
        throw new InputError(`"${read(name)?.slice(0, 40)}" is not a price`);

      return parseMachinePrice(Number(amount(name)) / 10 ** Number(decimals));
    };
    const [price, regular] = [inUnits('price'), read('dearest') ? null : inUnits('regular')];

    return Number(regular) > Number(price) && price !== null
      ? { regular, sale: price }
      : { regular: price, sale: null };
  },
};

/** The exports of shop platforms and comparison sites that a field of their own gives away. */
export const PLATFORM_FORMATS = [T_SOFT, IDEASOFT, CIMRI, HEUREKA, SHOPIFY, WOOCOMMERCE];
