import { groupBy } from '@mannerly/platform/group-by';
import { withoutEndMark } from '../meaning/ending.ts';
import { digest, steadyWords } from '../text/fingerprint.ts';
import { linkKey } from '../text/links.ts';

/** What a list shows of an entry, reduced to what can tell it from the others. */
export interface Identity {
  guid: string | null;
  link: string | null;
  /** Changes with the entry's words, and with nothing else. */
  words: string;
  title: string;
  /** The start of its text. */
  gist: string;
  publishedAt: number | null;
  updatedAt: number | null;
}

export interface Known {
  identity: Identity;
  listed: boolean;
  /** Set while it is away from its list, but not yet for long enough to have ended. */
  missingSince?: Date | null;
}

interface Shown {
  guid: string | null;
  link: string | null;
  title: string;
  text: string;
  /** Anything else whose change makes it a changed entry. */
  details?: unknown;
  publishedAt?: Date | null;
  updatedAt?: Date | null;
}

const GIST_LENGTH = 240;

export function identify(shown: Shown, homes: string[] = []): Identity {
  const link = shown.link && linkKey(shown.link);
  const leadsHome = !link || !/[/?#]/.test(link) || homes.some((home) => linkKey(home) === link);
  const [title, text] = [steadyWords(shown.title), steadyWords(shown.text)];

  return {
    guid: shown.guid && digest(shown.guid),
    link: leadsHome ? null : digest(link),
    words: digest(title, text, shown.details),
    title: withoutEndMark(title).slice(0, GIST_LENGTH),
    gist: text.replaceAll('~~', '').slice(0, GIST_LENGTH),
    publishedAt: shown.publishedAt?.getTime() ?? null,
    updatedAt: shown.updatedAt?.getTime() ?? null,
  };
}

type Key = (identity: Identity) => string | null;

function grouped<T>(items: T[], key: (item: T) => string | null): Map<string | null, T[]> {
  const groups = groupBy(items, key);
  groups.delete(null);

  return groups;
}

/** Gives null for a value that several of `all` share, since it then names none of them. */
export function sole(all: Identity[], key: Key): Key {
  const groups = grouped(all, key);

  return (identity) => (groups.get(key(identity))?.length === 1 ? key(identity) : null);
}

function wordsOf({ title, gist }: Identity): Set<string> {
  return new Set(`${title} ${gist}`.toLowerCase().match(/[\p{L}\d]+/gu));
}

/** Most of the old words are still there, and the headline still has its numbers: train 12 is not train 14. */
function isEditOf(old: Identity, oldWords: Set<string>, words: Set<string>): boolean {
  const shared = [...oldWords].filter((word) => words.has(word)).length;
  const numbers = old.title.toLowerCase().match(/\p{L}*\d+/gu) ?? [];

  return shared >= 0.7 * oldWords.size && numbers.every((number) => words.has(number));
}

/** Pairs a list's entries with those seen before, by the surest clue first. An unpaired entry is new. */
export function pairUp<K extends Known>(entries: Identity[], known: K[]): Map<Identity, K> {
  const pairs = new Map<Identity, K>();
  const free = new Set(known);
  const before = known.map((old) => old.identity);

  function pair(entry: Identity, old: K | undefined) {
    if (old && free.delete(old)) pairs.set(entry, old);
  }

  function pairBy(key: Key, options: { oldKey?: Key; listedOnly?: boolean } = {}) {
    const candidates = [...free].filter((old) => old.listed || !options.listedOnly);
    const groups = grouped(candidates, (old) => (options.oldKey ?? key)(old.identity));

    for (const entry of entries) if (!pairs.has(entry)) pair(entry, groups.get(key(entry))?.shift());
  }

  pairBy(({ guid, link, words, publishedAt }) => [guid, link, words, publishedAt].join());
  // Some feeds number their entries by position, so the same words outrank the same id.
  pairBy(({ link, words, publishedAt }) => [link, words, publishedAt].join(), { listedOnly: true });

  const names: Key[] = [
    ({ guid, link }) => guid && link && guid + link,
    ({ link }) => link,
    ({ guid }) => guid,
  ];
  for (const name of names) pairBy(sole(entries, name), { oldKey: sole(before, name) });

  // The link may carry a token, or follow the headline.
  pairBy(({ words, publishedAt }) => [words, publishedAt].join(), { listedOnly: true });
  pairBy(({ words, publishedAt }) => (publishedAt === null ? null : [words, publishedAt].join()));
  pairBy(({ gist, publishedAt }) => (gist.length < 60 ? null : [gist, publishedAt].join()), {
    listedOnly: true,
  });

  // After a move to another system, most entries keep only their words. For one alone that is no clue, since operators
  // use the same words for one incident after another.
  const leftWords = new Set([...free].filter((old) => old.listed).map((old) => old.identity.words));
  const renamed = entries.filter((entry) => !pairs.has(entry) && leftWords.has(entry.words));
  if (renamed.length > entries.length / 2) pairBy(({ words }) => words, { listedOnly: true });

  // Otherwise an entry with a link or an id of its own is new if that is new. The others are known only by their words.
  const ownNames = names.map((name) => sole(entries, name));
  const unnamed = entries.filter((entry) => !pairs.has(entry) && ownNames.every((name) => !name(entry)));
  const leftOver = [...free]
    .filter((old) => old.listed)
    .map((old) => ({ old, words: wordsOf(old.identity) }));

  const clues: ((entry: Identity, words: Set<string>, old: Identity, oldWords: Set<string>) => boolean)[] = [
    (entry, _, old) => entry.words === old.words,
    (entry, _, old) => entry.title === old.title && entry.publishedAt === old.publishedAt,
    (_, words, old, oldWords) => isEditOf(old, oldWords, words),
  ];

  for (const clue of clues) {
    for (const entry of unnamed) {
      if (pairs.has(entry)) continue;

      const words = wordsOf(entry);
      pair(
        entry,
        leftOver.find(
          ({ old, words: oldWords }) => free.has(old) && clue(entry, words, old.identity, oldWords),
        )?.old,
      );
    }
  }

  return pairs;
}
