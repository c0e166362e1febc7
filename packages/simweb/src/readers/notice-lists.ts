import { MINUTE } from '../judge/terms.ts';
import { type ReaderCheck, timeOf } from './check.ts';
import type { ShownNotice } from './received.ts';
import { type Incident, isWithin } from './truth.ts';

const QUIET_AFTER = 10 * MINUTE;

const copiesOf = ({ place }: Incident, notices: ShownNotice[]) =>
  notices.filter(({ headline }) => headline.includes(place));

/** Those that must be on show by now, and are not in the middle of a change. */
function settled(incidents: Incident[], at: number): Incident[] {
  return incidents.filter(
    ({ shownBy, changes }) => shownBy <= at && !changes.some((each) => isWithin(at, each)),
  );
}

export const showsNoticesAsTheyStand: ReaderCheck = function* ({ incidents }, { noticeLists }) {
  for (const { at, notices } of noticeLists.filter(({ narrowedTo }) => !narrowedTo)) {
    for (const incident of settled(incidents, at)) {
      const statuses = copiesOf(incident, notices).map(({ status }) => status);
      const current = statuses.filter((status) => status === 'active' || status === 'planned');
      const isOver = incident.changes.findLast(({ from }) => from <= at)?.ending;
      const expected = at < (incident.startsAt ?? 0) ? 'planned' : 'active';
      const shown = `${incident.place} was listed as [${statuses.join()}] at ${timeOf(at)}`;

      if (isOver) {
        if (current.length > 0) yield [26, `${shown}, after it had ended`];
      } else if (current.length === 0) yield [26, `${shown}, though it had not ended`];
      else if (current.length > 1) yield [25, `${shown}, though it is one notice`];
      else if (current[0] !== expected) yield [28, `${shown}, though it was ${expected}`];
    }
  }
};

export const filtersByAudience: ReaderCheck = function* ({ incidents }, { noticeLists }) {
  for (const { at, narrowedTo, notices } of noticeLists) {
    if (!narrowedTo) continue;

    for (const incident of settled(incidents, at)) {
      const isListed = copiesOf(incident, notices).length > 0;

      if (isListed !== incident.audience.includes(narrowedTo))
        yield [
          28,
          `the notices of ${narrowedTo} ${isListed ? 'had' : 'lacked'} ${incident.place} at ${timeOf(at)}`,
        ];
    }
  }
};

export const ownsUpToSilence: ReaderCheck = function* ({ goodReads }, { operatorLists, unmeasuredLines }) {
  for (const [source, reads] of Object.entries(goodReads)) {
    const looks = operatorLists.map(({ at, operators }) => ({
      at,
      ...operators.find(({ id }) => id === source),
    }));

    for (const { at, quiet, readAt, dataAt = readAt } of looks) {
      const lastRead = reads.findLast((read) => read <= at);
      if (lastRead === undefined || at - lastRead <= QUIET_AFTER) continue;

      const silent = `${source}, silent since ${timeOf(lastRead)},`;

      if (!quiet) yield [29, `${silent} was not called quiet at ${timeOf(at)}`];
      else if (!dataAt || Date.parse(dataAt) > lastRead)
        yield [29, `${silent} was said to have data from ${dataAt}`];
    }

    if (looks.length > 0 && looks.every(({ quiet }) => quiet))
      yield [29, `${source} was always called quiet`];
  }

  for (const { name, onTimeShare, neverSeen } of unmeasuredLines)
    if (onTimeShare !== null || neverSeen) yield [29, `line ${name} has figures, though nothing measures it`];
};
