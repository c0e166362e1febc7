import { DAY, HOUR, SECOND } from '@mannerly/platform';
import { type Identity, type Known, pairUp, sole } from './identity.ts';

export interface Change<E, K> {
  entry: E;
  known: K | null;
  /** Its words or its dates differ from last time, or it is new. Otherwise it is only back, or has a new id. */
  edited: boolean;
  /** Its date jumped forward: the source uses an old entry for a new incident. */
  reannounced: boolean;
  /** An old entry that came into view because a newer one was withdrawn. It is no news. */
  resurfaced: boolean;
  /** No other entry in the list has its link. */
  ownsLink: boolean;
}

export interface Changes<E, K> {
  changed: Change<E, K>[];
  steady: Change<E, K>[];
  /** Those that the last read showed and this one does not. */
  gone: K[];
  /** The list behaved like a window on the latest entries, whatever its settings say. */
  scrolled: boolean;
}

/** A smaller move is a correction, or a feed that dates its entries by the clock. */
const NEW_INCIDENT_AFTER = HOUR;
const SMALLEST_WINDOW = 10;

function withoutRepeats<E extends { identity: Identity }>(entries: E[]): E[] {
  const keyOf = ({ identity }: E) =>
    [identity.guid, identity.link, identity.words, identity.publishedAt].join();

  return [...new Map(entries.map((entry) => [keyOf(entry), entry])).values()];
}

/** Some feeds stamp every entry with the time of the request. Those dates say nothing. */
function allRestamped(pairs: Map<Identity, Known>, date: 'publishedAt' | 'updatedAt'): boolean {
  const times = [...pairs.keys()].map((identity) => identity[date] ?? NaN);

  return (
    pairs.size >= 3 &&
    [...pairs].every(([identity, known]) => identity[date] !== known.identity[date]) &&
    Math.max(...times) - Math.min(...times) <= 2 * SECOND
  );
}

const wasShown = ({ listed, missingSince }: Known) => listed && !missingSince;

const hasSameNames = (one: Identity, other: Identity) => one.guid === other.guid && one.link === other.link;

function oldest(entries: Known[]): number {
  return Math.min(...entries.map((old) => old.identity.publishedAt ?? NaN));
}

/** How a list differs from what was known of it. `inOtherZone`: its dates were read in another time zone last time. */
export function changesIn<E extends { identity: Identity }, K extends Known>(
  listed: E[],
  known: K[],
  inOtherZone = false,
): Changes<E, K> {
  const entries = withoutRepeats(listed);
  const identities = entries.map((entry) => entry.identity);
  const pairs = pairUp(identities, known);
  const stayed = new Set(pairs.values());
  const shown = known.filter(wasShown);
  const gone = shown.filter((old) => !stayed.has(old));

  const dates = (['publishedAt', 'updatedAt'] as const).filter((date) => !allRestamped(pairs, date));
  const lastKnown = identities.findLastIndex((identity) => pairs.has(identity));
  const ownLink = sole(identities, (identity) => identity.link);
  const [oldestShown, oldestStayed] = [oldest(shown), oldest([...stayed])];

  const changes = entries.map((entry, index): Change<E, K> => {
    const { identity } = entry;
    const old = pairs.get(identity) ?? null;
    const before = old?.identity;
    const published = identity.publishedAt ?? NaN;
    const moved = dates.filter(
      (date) =>
        before &&
        before[date] !== identity[date] &&
        !(inOtherZone && Math.abs(before[date]! - identity[date]!) < DAY),
    );

    return {
      entry,
      known: old,
      edited: before?.words !== identity.words || moved.length > 0,
      reannounced:
        moved.includes('publishedAt') && published - (before?.publishedAt ?? NaN) >= NEW_INCIDENT_AFTER,
      resurfaced: !old && gone.length > 0 && lastKnown >= 0 && index > lastKnown && published < oldestShown,
      ownsLink: ownLink(identity) !== null,
    };
  });

  const isSteady = ({ edited, known: old, entry }: Change<E, K>) =>
    !edited && !inOtherZone && !!old && wasShown(old) && hasSameNames(old.identity, entry.identity);

  return {
    changed: changes.filter((change) => !isSteady(change)),
    steady: changes.filter(isSteady),
    gone,
    scrolled:
      entries.length >= SMALLEST_WINDOW &&
      entries.length === shown.length &&
      gone.every((old) => (old.identity.publishedAt ?? NaN) <= oldestStayed),
  };
}
