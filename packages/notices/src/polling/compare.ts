import { randomUUID } from 'node:crypto';
import type { Queryable } from '@mannerly/db';
import { type Change, changesIn } from '../life/changes.ts';
import { type Identity, identify } from '../life/identity.ts';
import type { Entry } from '../reading/entry.ts';
import type { ListReading } from '../reading/list.ts';
import type { Findings } from '../storage/record.ts';
import { type KnownSighting, type List, knownSightings, statementsOf } from '../storage/sightings.ts';
import { paragraphsOf, writtenText } from '../text/paragraphs.ts';
import type { Draft } from './drafts.ts';

type Shown = Entry & { identity: Identity };

export interface Comparing {
  /** Nothing in this read is news, and nothing missing from it has ended. */
  silent: boolean;
  /** The source's settings say that its list holds every current notice. */
  current: boolean;
  wantsPage(entry: Entry): boolean;
}

export interface Comparison {
  changed: Draft[];
  /** The entries that did not change, for when they must be worded again. */
  steady: Draft[];
  gone: Findings['gone'];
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
  reading: ListReading,
  comparing: Comparing,
): Promise<Comparison> {
  const shown = reading.entries.map((entry) => shownOf(entry, reading.homes));
  const known = await knownSightings(
    db,
    list,
    shown.map((entry) => entry.identity),
  );
  const { changed, steady, gone, scrolled } = changesIn(shown, known);
  const complete = reading.complete && !comparing.silent && (comparing.current || !scrolled);

  async function draftsOf(changes: Change<Shown, KnownSighting>[], silent: boolean): Promise<Draft[]> {
    const withPages = changes.flatMap(({ known: old }) => (old?.page ? old.id : []));
    const statements = await statementsOf(db, withPages);

    return changes.map(({ entry, known: old, edited, reannounced, resurfaced, ownsLink }) => {
      const { identity, link, titleHtml, summaryHtml, html } = entry;
      const lastRead = old?.page ? { html: statements.get(old.id)?.html ?? '', mark: old.page } : null;

      return {
        id: old?.id ?? randomUUID(),
        identity,
        link: ownsLink ? identity.link : null,
        entry: { link: link ?? reading.homes.at(-1) ?? null, titleHtml, summaryHtml, html },
        // An old incident's text must not go out under a new one's headline.
        pageHtml: reannounced ? null : (lastRead?.html ?? null),
        lastRead,
        wantsPage: edited && identity.link !== null && comparing.wantsPage(entry),
        reannounced,
        voice: silent || (resurfaced && !reading.complete) ? 'silent' : 'full',
      };
    });
  }

  return {
    changed: await draftsOf(changed, comparing.silent),
    steady: await draftsOf(steady, true),
    gone: gone.map(({ id, identity }) => ({
      id,
      dropped: complete && !isStillOnPage(identity, reading.leftOver),
    })),
  };
}
