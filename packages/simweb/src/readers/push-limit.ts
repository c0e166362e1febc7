import { MINUTE } from '../judge/terms.ts';
import { type ReaderCheck, incidentIn, isSummary, nameOf, timeOf } from './check.ts';
import type { Phone, Push } from './received.ts';
import { type Window, isWithin } from './truth.ts';

const MOST_PUSHES = 5;
const PERIOD = 10 * MINUTE;

const periodUpTo = (at: number): Window => ({ from: at - PERIOD + 1, until: at });

function hasHadItsFill({ pushes }: Phone, sender: string, window: Window): boolean {
  return pushes.filter(({ source, at }) => source === sender && isWithin(at, window)).length >= MOST_PUSHES;
}

/** A phone that has had its five pushes may be told a period later, and by a summary. Null if it has not. */
export function windowOverLimit(phone: Phone, sender: string, { from, until }: Window): Window | null {
  return hasHadItsFill(phone, sender, { from: from - PERIOD, until })
    ? { from, until: until + PERIOD }
    : null;
}

export const keepsToFivePushes: ReaderCheck = function* (truth, received) {
  const sourceOf = (push: Push) => incidentIn(push.title, truth)?.source ?? push.source;

  // A summary names only the operator, who may have several sources.
  function mostSummaries(operator: string): number {
    const own = truth.incidents.filter((incident) => incident.operator === operator);

    return Math.max(1, new Set(own.map(({ source }) => source)).size);
  }

  for (const phone of received.phones) {
    const summaries = phone.pushes.filter((push) => isSummary(push, truth, received));
    const singles = phone.pushes.filter((push) => !summaries.includes(push));

    const countUpTo = (push: Push, pushes: Push[]) =>
      pushes
        .slice(0, pushes.indexOf(push) + 1)
        .filter((other) => isWithin(other.at, periodUpTo(push.at)) && sourceOf(other) === sourceOf(push))
        .length;
    const got = ({ title, at }: Push) => `${nameOf(phone)} got "${title}" at ${timeOf(at)}`;

    for (const push of singles)
      if (countUpTo(push, singles) > MOST_PUSHES) yield [27, `${got(push)}, after five in ten minutes`];

    for (const push of summaries) {
      const lately = { from: push.at - 2 * PERIOD, until: push.at };

      if (!hasHadItsFill(phone, push.source, lately)) yield [27, `${got(push)}, with nothing to sum up`];
      else if (countUpTo(push, summaries) > mostSummaries(push.source))
        yield [27, `${got(push)}, after another summary in ten minutes`];
    }
  }
};
