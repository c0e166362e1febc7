import { DAY, HOUR, MINUTE } from '../judge/terms.ts';
import { type Episode, between, oneOf, shuffled } from './episodes.ts';
import { SELECTED_SUBJECTS, WORDED_SUBJECTS } from './network.ts';
import { type Entry, type Format, type Publisher, TOLD_WITHIN } from './publisher.ts';

const ENDS_AFTER = 3 * MINUTE;
const ENDED_WITHIN = 6 * MINUTE;

function hide(entries: Entry[], hidden: boolean): void {
  for (const entry of entries) entry.hidden = hidden;
}

/** Waits until a poll has seen the list as it is now, but no longer than the longest back-off. */
function* untilRead({ truth, source }: Publisher): Episode {
  const reads = truth.goodReads[source]!;
  const before = reads.length;

  for (let left = 6; left > 0 && reads.length === before; left--) yield MINUTE;
}

function* burst(publisher: Publisher): Episode {
  for (let left = between(7, 25, publisher.random); left > 0; left--) publisher.publish();

  // Until the summary is due, and the phones have room again.
  yield 12 * MINUTE;
}

function* edit(publisher: Publisher): Episode {
  const entry = publisher.publish();
  yield TOLD_WITHIN;

  entry.headline += ', and will be all day';
  publisher.changed(entry);
  yield TOLD_WITHIN;
}

function* endInWords(publisher: Publisher): Episode {
  const entry = publisher.publish();
  const { headline } = entry;
  yield TOLD_WITHIN;

  Object.assign(entry, { headline: `RESOLVED: ${headline}`, text: 'Normal service has resumed.' });
  publisher.changed(entry, { ending: 'said' });
  yield TOLD_WITHIN;
}

/** Only the date moves in the feed. The entry's page tells of the new incident. */
function* reuseEntry(publisher: Publisher): Episode {
  const entry = publisher.add(2);
  yield TOLD_WITHIN;

  Object.assign(entry, { publishedAt: publisher.now(), text: 'A lorry has overturned and blocks the road.' });
  publisher.changed(entry);
  yield TOLD_WITHIN;
}

function* leaveForGood(publisher: Publisher): Episode {
  const entry = publisher.publish();
  yield TOLD_WITHIN;

  publisher.entries.splice(publisher.entries.indexOf(entry), 1);

  // A poll may pass before it is first missed, and another after its three minutes are up.
  const until = publisher.now().getTime() + ENDED_WITHIN;
  publisher.changed(entry, { ending: 'absence', until }, ENDS_AFTER);
  yield ENDED_WITHIN;
}

function* announceAhead(publisher: Publisher): Episode {
  const [soon, later] = [publisher.publish(), publisher.publish()];

  later.incident.startsAt = publisher.now().getTime() + 14 * DAY;
  soon.incident.startsAt = publisher.now().getTime() + 4 * MINUTE;
  publisher.changed(soon, {}, 4 * MINUTE);
  yield 4 * MINUTE + TOLD_WITHIN;
}

function* addressEachAudience(publisher: Publisher): Episode {
  for (const subject of publisher.format === 'alerts' ? SELECTED_SUBJECTS : WORDED_SUBJECTS) {
    publisher.publish(subject);
    yield TOLD_WITHIN;
  }
}

function* blinkWholeList({ entries, random }: Publisher): Episode {
  for (let left = between(1, 3, random); left > 0; left--) {
    hide(entries, true);
    yield MINUTE;
    hide(entries, false);
    yield MINUTE;
  }
}

/** The page is built anew for each request, so HEAD says nothing of it. Only one read finds it empty. */
function* blinkBehindAClock({ entries, site, path, list, now }: Publisher): Episode {
  site.set(path, (url) => ({ ...list(url), modifiedAt: now() }));
  hide(entries, true);
  yield MINUTE;
  hide(entries, false);
  yield ENDS_AFTER + MINUTE;

  site.set(path, list);
  yield TOLD_WITHIN;
}

/** The second absence would end a notice that had never come back. */
function* blinkOneEntry(publisher: Publisher): Episode {
  const entry = publisher.publish();

  for (const minutes of [2, 4]) {
    yield* untilRead(publisher);
    entry.hidden = true;
    yield minutes * MINUTE;
    entry.hidden = false;
  }
  yield MINUTE;
}

function* flapWording(publisher: Publisher): Episode {
  const entry = publisher.publish();
  const wordings = [entry.headline, `${entry.headline}, until further notice`];
  yield MINUTE;

  // Nobody can tell the first change, or its undoing, from a real one. The wording that stays may be told too,
  // once it has stood through enough reads, which can be days later.
  for (let left = 3; left > 0; left--) publisher.changed(entry, { optional: true, until: Infinity });

  for (let flips = 1; flips <= 8; flips++) {
    entry.headline = wordings[flips % 2]!;
    yield MINUTE;
  }
}

function* floodFromArchive(publisher: Publisher): Episode {
  const old = Array.from({ length: 30 }, () => publisher.add(between(60, 300, publisher.random)));
  for (const { incident } of old) incident.shownBy = Infinity;
  publisher.publish();
  yield 3 * MINUTE;

  for (const entry of old) publisher.entries.splice(publisher.entries.indexOf(entry), 1);
  yield MINUTE;
}

function* moveEveryDate(publisher: Publisher): Episode {
  for (const entry of publisher.entries) entry.publishedAt = new Date(entry.publishedAt.getTime() + HOUR);
  publisher.sweeps('every date moved');
  yield MINUTE;

  publisher.publish();
  yield 5 * MINUTE;
}

function* renameEveryEntry({ entries }: Publisher): Episode {
  for (const entry of entries) entry.slug += '-moved';
  yield ENDS_AFTER + TOLD_WITHIN;
}

/** An entry is missing from the reads on both sides of the outage, which is still not three minutes of good reads. */
function* goDown(publisher: Publisher): Episode {
  const { site, path, random } = publisher;
  const entry = publisher.publish();
  yield TOLD_WITHIN;

  entry.hidden = true;
  yield MINUTE;
  site.fault(path, { status: oneOf([500, 502, 503], random) });
  yield 13 * MINUTE;

  site.heal();
  yield* untilRead(publisher);
  entry.hidden = false;
  yield TOLD_WITHIN;
}

/** The server goes on answering, with one and the same snapshot. */
function* freeze({ site, path, url, list }: Publisher): Episode {
  site.set(path, list(new URL(url)));
  yield 13 * MINUTE;
  site.set(path, list);
  yield TOLD_WITHIN;
}

function* moveAndComeBack(publisher: Publisher): Episode {
  const { site, path, list } = publisher;

  site.set(`/moved${path}`, list);
  site.fault(path, { redirect: `/moved${path}`, status: 302 });
  publisher.publish();
  yield TOLD_WITHIN;
  site.heal();
}

const EVERYWHERE = [burst, edit, blinkWholeList, flapWording, renameEveryEntry, goDown, moveAndComeBack];

const EPISODES: Record<Format, ((publisher: Publisher) => Episode)[]> = {
  feed: [...EVERYWHERE, endInWords, reuseEntry, floodFromArchive, moveEveryDate, addressEachAudience],
  page: [...EVERYWHERE, endInWords, leaveForGood, blinkOneEntry, blinkBehindAClock, moveEveryDate],
  alerts: [...EVERYWHERE, leaveForGood, blinkOneEntry, announceAhead, addressEachAudience, freeze],
};

/** Everything that befalls a publisher of this format in a week, in the seed's order. */
export function noticeEpisodes(publisher: Publisher): Episode[] {
  return shuffled(EPISODES[publisher.format], publisher.random).map((episode) => episode(publisher));
}

/** The notices that were there before the week. A feed may be empty when it is first read. */
export function* openList(publisher: Publisher): Episode {
  if (publisher.format === 'feed' && publisher.random() < 0.5) yield MINUTE;

  for (let daysOld = 9; daysOld > 1; daysOld--) publisher.add(daysOld);
  yield TOLD_WITHIN;
}
