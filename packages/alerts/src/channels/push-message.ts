import { createHash } from 'node:crypto';
import { DAY, SECOND } from '@mannerly/platform';
import type { Language } from '@mannerly/text';
import type { StoredEvent } from '../event.ts';

/**
 * The tightest channel is Mozilla's service for Android. It encodes the encrypted push as base64, a third longer,
 * and puts that in an envelope of at most 4,096 bytes.
 */
const MESSAGE_BYTES = 2800;
const LONGEST_LIFE_MS = 28 * DAY;

const graphemes = new Intl.Segmenter();

function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** The text's own beginning and an ellipsis. It ends between words, so that line 119 never becomes line 11. */
export function cutToFit(text: string, mostBytes: number): string {
  if (jsonBytes(text) <= mostBytes) return text;

  let room = mostBytes - jsonBytes('…');
  let end = 0;
  let wordEnd = 0;

  for (const { segment, index } of graphemes.segment(text.slice(0, mostBytes))) {
    // A no-break space holds "1 299,00 zł" together.
    if (/^[ \t\r\n]/.test(segment)) wordEnd = index;

    room -= jsonBytes(segment) - jsonBytes('');
    if (room < 0) break;
    end = index + segment.length;
  }

  return `${text.slice(0, wordEnd > end / 2 ? wordEnd : end).trimEnd()}…`;
}

/** A link cannot be cut, and only a web address is safe to open. */
function wholeLink(url: string | null | undefined, mostBytes: number): string | null {
  return url && /^https?:\/\//i.test(url) && jsonBytes(url) <= mostBytes ? url : null;
}

function compose(
  { id, type, action, subject, push, summarises, createdAt }: StoredEvent,
  language: Language,
) {
  const { title, body } = push.inLanguage?.[language] ?? push;
  const message = {
    id,
    type,
    action,
    summarises,
    /** The same for every state of a subject, so that a phone shows only the latest. */
    tag: createHash('sha256').update(subject).digest('hex').slice(0, 32),
    timestamp: createdAt.toISOString(),
    title: cutToFit(title, 400),
    body: '',
    url: wholeLink(push.url, 1000),
    source: cutToFit(push.source, 150),
    licence: push.licence && {
      name: cutToFit(push.licence.name, 150),
      url: wholeLink(push.licence.url, 300),
    },
  };

  return { ...message, body: cutToFit(body, MESSAGE_BYTES - jsonBytes(message)) };
}

export type PushMessage = ReturnType<typeof compose>;

const composed = new WeakMap<StoredEvent, Partial<Record<Language, PushMessage>>>();

/** What a device is sent. It is worked out once for a whole batch of subscribers. */
export function pushMessage(event: StoredEvent, language: Language): PushMessage {
  if (!composed.has(event)) composed.set(event, {});

  return (composed.get(event)![language] ??= compose(event, language));
}

/** For channels where the phone shows our text as it is, with no code of ours to add the credit. */
export function creditedBody({ body, source, licence }: PushMessage): string {
  return `${body}\n\n${licence ? `${source} · ${licence.name}` : source}`.trimStart();
}

export function secondsToLive(event: StoredEvent, now: Date): number {
  return Math.ceil(Math.min(event.expiresAt.getTime() - now.getTime(), LONGEST_LIFE_MS) / SECOND);
}

/** A price can wait until the phone next wakes. */
export function isUrgent({ type }: StoredEvent): boolean {
  return type !== 'price-drop' && type !== 'back-in-stock';
}
