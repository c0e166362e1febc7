import type { Language } from '@mannerly/text';

export const EVENT_TYPES = ['notice', 'disruption', 'price-drop', 'back-in-stock', 'source-health'] as const;
export const EVENT_ACTIONS = ['new', 'updated', 'ended'] as const;

/** The `holdsUntil` of something with no known end. */
export const UNTIL_FURTHER_NOTICE = new Date('9999-01-01');

export type EventType = (typeof EVENT_TYPES)[number];
export type EventAction = (typeof EVENT_ACTIONS)[number];

/** What a phone shows. Give the whole text: each channel cuts it to fit. */
export interface PushText {
  title: string;
  body: string;
  /** For a push with words of our own: the title and body in each language. A device gets its subscription's. */
  inLanguage?: Partial<Record<Language, { title: string; body: string }>>;
  /** The original, on the source's own site. */
  url: string | null;
  /** The operator's or the store's name. */
  source: string;
  licence: { name: string; url?: string | null } | null;
  /** For a native app: ids and lists of them, such as a notice's lines. */
  about?: Record<string, string | string[]>;
}

export interface NewEvent {
  type: EventType;
  action: EventAction;
  /** What this is the latest state of, such as `notice:42`. A newer state never arrives before an older one. */
  subject: string;
  /** Whoever follows any of these gets it, once. */
  topics: string[];
  /** A decimal, such as the new price. A follower with a threshold gets the event only if this is at most that. */
  value?: string | null;
  /** The value until now. With it, a follower with a threshold gets the event only if the value has just crossed that. */
  previousValue?: string | null;
  /** A real change that is no news to a person, such as a wording that flaps. Webhooks get it, and no device does. */
  silent?: boolean;
  /** The `data` of the webhook's body. */
  data: object;
  push: PushText;
  /** A push that has not arrived by then is dropped. Webhooks get it however late. */
  expiresAt: Date;
  /** Until then it stays true, so a push can wait for a device's hours. Leave it out of an all-clear. */
  holdsUntil?: Date | null;
  /** The source's licence forbids passing it on, so only the admin's webhooks get it. */
  restricted: boolean;
  /** Whose data it carries. A push that still waits is withheld once one of them is restricted or removed. */
  sourceIds: string[];
}

export interface StoredEvent {
  id: string;
  /** A `test` goes to the one subscription that asked for it. */
  type: EventType | 'test';
  action: EventAction;
  subject: string;
  data: object;
  push: PushText;
  /** Set on a summary: how many events it stands for. */
  summarises?: number;
  createdAt: Date;
  expiresAt: Date;
}

export type EventRecord = Pick<StoredEvent, 'id' | 'type' | 'action' | 'createdAt' | 'data'>;

/** A webhook's body, and an entry of the event feed. */
export function eventBody({ id, type, action, createdAt, data }: EventRecord) {
  return { id, type, action, timestamp: createdAt.toISOString(), data };
}
