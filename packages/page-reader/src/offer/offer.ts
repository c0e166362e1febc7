export type Availability = 'in_stock' | 'out_of_stock' | 'preorder' | 'unknown';

/** What a page or a catalog says about one thing for sale. Unknown is null; money is a decimal string. */
export interface Offer {
  url: string | null;
  name: string | null;
  price: string | null;
  listPrice: string | null;
  /** ISO 4217. */
  currency: string | null;
  availability: Availability;
  gtin: string | null;
  sku: string | null;
  mpn: string | null;
  brand: string | null;
  image: string | null;
  category: string | null;
  seller: string | null;
  /** The cost of delivery, in the offer's currency. */
  shipping: string | null;
  condition: 'new' | 'used' | 'refurbished' | null;
  /** Where the price was read, such as `json-ld`, `page` or `catalog`. */
  priceSource: string | null;
  /**
   * The chance, from 0 to 1, that the likeliest price on the page is the right one. Where that is too low, `price`
   * is null and this says how low. Null where there was no price to weigh.
   */
  confidence: number | null;
}

/** Whether the price was left out because its page was unclear, and not because the page has none. */
export const isUnsure = ({ price, confidence }: Pick<Offer, 'price' | 'confidence'>) =>
  price === null && typeof confidence === 'number';

/** An offer that says nothing, to spread what is known over. */
export const BLANK_OFFER: Readonly<Offer> = {
  url: null,
  name: null,
  price: null,
  listPrice: null,
  currency: null,
  availability: 'unknown',
  gtin: null,
  sku: null,
  mpn: null,
  brand: null,
  image: null,
  category: null,
  seller: null,
  shipping: null,
  condition: null,
  priceSource: null,
  confidence: null,
};
