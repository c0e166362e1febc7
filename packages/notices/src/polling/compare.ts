import { randomUUID } from 'node:crypto';
import type { Queryable } from '@mannerly/db';
import { type Change, changesIn } from '../life/changes.ts';
import { type Identity, identify } from '../life/identity.ts';
import { type Arrival, isBulk, isOldEntry, isSweeping } from '../life/news.ts';
import type { Entry } from '../reading/entry.ts';
import type { ParsedList } from '../reading/list.ts';
import { type KnownEntry, type List, knownEntries, statementsOf } from '../storage/list-entries.ts';
import type { GoneEntry } from '../storage/record.ts';
import { paragraphsOf, writtenText } from '../text/paragraphs.ts';
import type { PendingEntry } from './pending-entries.ts';

type Shown = Entry & { identity: Identity };

export interface Comparing extends Omit<Arrival, 'newEntries'> {
  /** `first`, or `corrected` settings: nothing in this read is news, and nothing missing from it has ended. */
  read: 'first' | 'corrected' | 'regular';
  /** The source's settings say that its list holds every current notice. */
  current: boolean;
  /** Its dates were read in another time zone last time. */
  inOtherZone: boolean;
  /** The list has never shown an entry. */
  wasAlwaysEmpty: boolean;
  wantsPage(entry: Entry): boolean;
}

export interface Comparison {
  changed: PendingEntry[];
  /** The entries that did not change, for when they must be worded again. */
  steady: PendingEntry[];
  gone: GoneEntry[];
}

function shownOf(entry: Entry, homes: string[]): Shown {
  const words = (html: string) => writtenText(paragraphsOf(html));
  const details = entry.summaryHtml === entry.html ? '' : words(entry.summaryHtml);

  return {
    ...entry,
    identity: identify({ ...entry, title: words(entry.titleHtml), text: words(entry.html), details }, homes),
  };
}

/** Its words are on the page, though no longer in an entry: the markup changed, not the news. */
function isStillOnPage({ title, gist }: Identity, leftOver = ''): boolean {
  return leftOver.includes(title) && leftOver.includes(gist.slice(0, 40));
}

/** Sets a list as it was just read beside what is stored of it. */
export async function compareList(
  db: Queryable,
  list: List,
  parsed: ParsedList,
  comparing: Comparing,
): Promise<Comparison> {
  const shown = parsed.entries.map((entry) => shownOf(entry, parsed.homes));
  const known = await knownEntries(
    db,
    list,
    shown.map((entry) => entry.identity),
  );
  const { changed, steady, gone, scrolled } = changesIn(shown, known, comparing.inOtherZone);
  const isRegular = comparing.read === 'regular';
  const complete = parsed.complete && isRegular && (comparing.current || !scrolled);
  const newEntries = changed.filter((change) => !change.known).length;

  const redated = new Set(
    changed.filter(({ edited, known: old, entry }) => edited && old?.identity.words === entry.identity.words),
  );
  const areAllRedated = isSweeping(redated.size, shown.length);

  function isOld(change: Change<Shown, KnownEntry>): boolean {
    const { known: old, resurfaced } = change;
    const { identity } = change.entry;
    // It is listed as it was, and has only a new id or is read in another time zone.
    if (old?.listed && !old.missingSince && !change.edited) return true;
    // Only its page could show that such an entry is a new incident, and we have no earlier text to compare that with.
    if (old) return areAllRedated && redated.has(change) && !old.page;
    if (resurfaced && !parsed.complete) return true;

    const date = Math.max(identity.publishedAt ?? 0, identity.updatedAt ?? 0);

    return date
      ? isOldEntry(date, { ...comparing, newEntries })
      : comparing.wasAlwaysEmpty && isBulk(newEntries);
  }

  const statements = await statementsOf(
    db,
    [...changed, ...steady].flatMap(({ known: old }) => (old?.page ? old.id : [])),
  );

  function pendingOf(change: Change<Shown, KnownEntry>, mayBeNews: boolean): PendingEntry {
    const { entry, known: old, edited, reannounced, ownsLink } = change;
    const { identity, link, titleHtml, summaryHtml, html } = entry;
    const lastRead = old?.page ? { html: statements.get(old.id)?.html ?? '', mark: old.page } : null;
    // An old incident's text must not go out under a new one's headline.
    const isReused = reannounced && old?.identity.words !== identity.words;

    return {
      id: old?.id ?? randomUUID(),
      identity,
      link: ownsLink ? identity.link : null,
      entry: { link: link ?? parsed.homes.at(-1) ?? null, titleHtml, summaryHtml, html },
      pageHtml: isReused ? null : (lastRead?.html ?? null),
      lastRead,
      wantsPage: edited && identity.link !== null && comparing.wantsPage(entry),
      reannounced,
      voice: mayBeNews && !isOld(change) ? 'full' : 'silent',
    };
  }

  return {
    changed: changed.map((change) => pendingOf(change, isRegular)),
    steady: steady.map((change) => pendingOf(change, false)),
    gone: gone.map(({ id, identity }) => ({
      id,
      dropped: complete && !isStillOnPage(identity, parsed.leftOver),
      misread: comparing.read === 'corrected',
    })),
  };
}
