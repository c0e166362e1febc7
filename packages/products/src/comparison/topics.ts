const PRODUCT = 'product:';
const STORE = 'store:';

/** A target price is a bare number, so its follower names the currency too. */
export function productTopic(productId: number, currency?: string): string {
  return `${PRODUCT}${productId}${currency ? `:${currency}` : ''}`;
}

export const ALL_PRODUCT_TOPICS = PRODUCT;

export function parseProductTopic(topic: string): { productId: number; currency?: string } | null {
  const [, id, currency] = /^product:(\d{1,15})(?::([A-Z]{3}))?$/.exec(topic) ?? [];

  return id ? { productId: Number(id), currency } : null;
}

export function productInTopic(topic: string): number | null {
  return parseProductTopic(topic)?.productId ?? null;
}

export function storeTopic(sourceId: string): string {
  return `${STORE}${sourceId}`;
}

export function storeInTopic(topic: string): string | null {
  return topic.startsWith(STORE) ? topic.slice(STORE.length) : null;
}
