/** The schema.org properties that readings use. */
const PROPERTIES = [
  'name url image brand manufacturer category color size model hasVariant mainEntity itemListElement item',
  'sku mpn productID productGroupID gtin gtin8 gtin12 gtin13 gtin14 isbn ean upc',
  'offers itemOffered itemCondition availability seller shippingDetails shippingRate value',
  'price lowPrice highPrice minPrice maxPrice priceCurrency priceSpecification priceType valueAddedTaxIncluded',
  'eligibleQuantity minValue validFrom validThrough',
].flatMap((line) => line.split(' '));

/** What older vocabularies and careless templates call them. */
const SYNONYMS = {
  hasCurrencyValue: 'price',
  hasCurrency: 'priceCurrency',
  offer: 'offers',
  offerDetails: 'offers',
  hasPriceSpecification: 'priceSpecification',
  hasStockKeepingUnit: 'sku',
};

const SPELLINGS = new Map(
  [...PROPERTIES.map((name) => [name, name] as const), ...Object.entries(SYNONYMS)].map(([written, name]) => [
    written.toLowerCase(),
    name,
  ]),
);

/** A property's name as schema.org spells it, whatever its letter case or prefix. */
export function propertyName(written: string): string {
  const local = /[:/#]/.test(written) ? written.replace(/^.*[:/#]/, '') : written;

  return SPELLINGS.get(local.toLowerCase()) ?? local;
}
