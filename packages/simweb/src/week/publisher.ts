import { DAY, MINUTE } from '../judge/terms.ts';
import { FEED_PATH, LIST_PATH } from '../notices/board.ts';
import { entryPage, listPage, rssFeed } from '../notices/pages.ts';
import type { Change, Incident } from '../readers/truth.ts';
import type { Resource } from '../site/resource.ts';
import { startSite } from '../site/site.ts';
import { realtimeFeed, zipFiles } from '../transit/formats.ts';
import { type Setting, oneOf } from './episodes.ts';
import { CITY_SCHEDULE, type Subject } from './network.ts';

export type Format = 'feed' | 'page' | 'alerts';

const PATHS = { feed: FEED_PATH, page: LIST_PATH, alerts: '/alerts.pb' };

/** A poll, and a minute to spare. */
export const TOLD_WITHIN = 2 * MINUTE;
/** Messages are dated at the end of a minute's work, which runs over if a worker waits for a poll that is nearly due. */
const OVERRUN = MINUTE / 2;

const PLACES =
  'Alder Birch Cedar Damson Elder Fern Gorse Hazel Ivy Juniper Larch Maple Nettle Oak Poplar Rowan'
    .split(' ')
    .flatMap((tree) =>
      'Avenue Bridge Crescent Drive Embankment Field Gate Hill Island Junction Lane Meadow Parade Quay Road Square'
        .split(' ')
        .map((kind) => `${tree} ${kind}`),
    );

/** A notice as its publisher has it just now. Change a field and the next answer shows it. */
export interface Entry {
  incident: Incident;
  subject: Subject;
  /** Its GUID and its link are made of this. */
  slug: string;
  headline: string;
  text: string;
  publishedAt: Date;
  hidden: boolean;
}

interface PublisherOptions {
  source: string;
  operator: string;
  format: Format;
  /** What its everyday notices are about. */
  lines: Subject[];
}

export type Publisher = Awaited<ReturnType<typeof startPublisher>>;

function alertOf({ slug, headline, text, subject, incident: { startsAt } }: Entry): object {
  const translated = (words: string) => ({ translation: [{ text: words, language: 'en' }] });

  return {
    id: slug,
    alert: {
      activePeriod: startsAt ? [{ start: startsAt / 1000 }] : [],
      informedEntity: [subject.selector],
      headerText: translated(headline),
      descriptionText: translated(text),
    },
  };
}

/** The one vehicle that the city's feed reports is on no line, so nothing measures any of them. */
function vanAt(timestamp: number): object {
  const position = { latitude: 52.1 + (timestamp % 3600) / 100_000, longitude: 21.1 };

  return { id: 'van', vehicle: { vehicle: { id: 'van' }, position, timestamp } };
}

/** An operator's list of notices, as a feed, a page or GTFS alerts. It notes in the truth what it really has to say. */
export async function startPublisher(setting: Setting, options: PublisherOptions) {
  const { now, random, truth } = setting;
  const { source, operator, format, lines } = options;
  const entries: Entry[] = [];
  const reads: number[] = (truth.goodReads[source] = []);
  const last = { listed: '', changedAt: now() };
  let loads = 0;

  const sweeps = (what: string) => void truth.sweeps.push({ source, at: now().getTime(), what });
  const pathOf = ({ slug }: Entry) => `/notices/${slug}/`;
  const lookAt = ({ origin }: URL) => ({
    operator,
    language: 'en' as const,
    origin,
    now: now(),
    load: ++loads,
  });

  function list(url: URL): Resource {
    const shown = entries.filter(({ hidden }) => !hidden);
    reads.push(now().getTime());

    // A feed shows only its latest entries, so one that is empty does not say that any has ended.
    if (shown.length === 0 && entries.length > 0 && format !== 'feed') sweeps('no notices');

    if (format === 'alerts') {
      const minute = Math.floor(now().getTime() / MINUTE) * 60;

      return {
        type: 'application/x-protobuf',
        body: realtimeFeed(minute, [vanAt(minute), ...shown.map(alertOf)]),
      };
    }

    const items = shown.map((entry) => {
      const { slug, headline, publishedAt } = entry;

      return { path: pathOf(entry), guid: slug, title: headline, headline, lines: [], body: '', publishedAt };
    });
    if (format === 'feed') return { type: 'application/rss+xml', body: rssFeed(lookAt(url), items) };

    const listed = JSON.stringify(items);
    // The change was made between two polls. One dated at this very second would pass for a clock.
    if (listed !== last.listed)
      Object.assign(last, { listed, changedAt: new Date(now().getTime() - MINUTE / 2) });

    return { body: listPage(lookAt(url), items), etag: false, modifiedAt: last.changedAt };
  }

  const site = await startSite({
    now,
    content(url) {
      const entry = entries.find((each) => pathOf(each) === url.pathname);

      return entry && entryPage(lookAt(url), { headline: entry.headline, body: `<p>${entry.text}</p>` });
    },
  });
  site.set(PATHS[format], list);
  if (format === 'alerts') site.set('/gtfs.zip', { type: 'application/zip', body: zipFiles(CITY_SCHEDULE) });

  /** Lists an entry that is no news, dated this many days ago. */
  function add(daysOld: number, subject = oneOf(lines, random)): Entry {
    const number = truth.incidents.length;
    const place = PLACES[number]!;
    const shownBy = now().getTime() + TOLD_WITHIN;
    const incident = { source, operator, place, audience: subject.audience, changes: [], shownBy };
    const entry = {
      incident,
      subject,
      slug: `notice-${number}`,
      headline: `${subject.words} because of trouble at ${place}`,
      text: `Please allow more time for journeys by way of ${place}.`,
      publishedAt: new Date(now().getTime() - daysOld * DAY),
      hidden: false,
    };

    truth.incidents.push(incident);
    entries.unshift(entry);

    return entry;
  }

  /** Notes that the entry really changes, now or after a wait. */
  function changed({ incident }: Entry, change: Partial<Change> = {}, waitMs = 0): void {
    const from = now().getTime() + waitMs;

    incident.changes.push({ from, until: from + TOLD_WITHIN + OVERRUN, ...change });
  }

  return {
    ...setting,
    ...options,
    site,
    path: PATHS[format],
    url: site.url + PATHS[format],
    list,
    entries,
    add,
    changed,
    sweeps,

    publish(subject?: Subject): Entry {
      const entry = add(0, subject);
      changed(entry);

      return entry;
    },
  };
}
