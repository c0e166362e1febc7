import type { HookEvent, Phone, Push, Received } from './received.ts';
import type { Incident, Truth } from './truth.ts';

/** The promise's number, and what went wrong. */
export type Breach = [promise: number, fault: string];

export type ReaderCheck = (truth: Truth, received: Received) => Iterable<Breach>;

export const timeOf = (at: number) => new Date(at).toISOString();

export const nameOf = ({ follows, language }: Phone) => `the phone that follows ${follows} in ${language}`;

export const isPriceAlert = ({ type }: HookEvent) => type === 'price-drop' || type === 'back-in-stock';

export function incidentIn(headline: string, { incidents }: Truth): Incident | undefined {
  return incidents.find(({ place }) => headline.includes(place));
}

/** The price alert that a push carries. */
export function alertIn({ id, summarises }: Push, { events }: Received): HookEvent | undefined {
  return summarises ? undefined : events.find((event) => event.id === id && isPriceAlert(event));
}

/** A push that is about no single notice or price can only be one that sums up others. */
export function isSummary(push: Push, truth: Truth, received: Received): boolean {
  return !incidentIn(push.title, truth) && !alertIn(push, received);
}
