const PRODUCT = 'product:';

/** A target price is a bare number, so its follower names the currency too. */
export function productTopic(productId: number, currency?: string): string {
  return `${PRODUCT}${productId}${currency ? `:${currency}` : ''}`;
}

export const ALL_PRODUCT_TOPICS = PRODUCT;

export function productInTopic(topic: string): number | null {
  const id = /^product:(\d{1,15})(?::[A-Z]{3})?$/.exec(topic)?.[1];

  return id ? Number(id) : null;
}

export function storeTopic(sourceId: string): string {
  return `store:${sourceId}`;
}
