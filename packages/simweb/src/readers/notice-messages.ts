import { type Breach, type ReaderCheck, isSummary, nameOf, timeOf } from './check.ts';
import { windowOverLimit } from './push-limit.ts';
import { type Change, type Incident, type Window, isWithin } from './truth.ts';

interface Message {
  at: number;
  action: string;
}

/** Pairs each message with a real change. Answers with the messages that have none, and the changes left untold. */
function settle(messages: Message[], changes: Change[], windowOf: (change: Change) => Window = (own) => own) {
  const untold = new Set(changes);
  const baseless = messages.filter(({ at, action }) => {
    const change = [...untold].find(
      (each) => isWithin(at, windowOf(each)) && Boolean(each.ending) === (action === 'ended'),
    );

    return !(change && untold.delete(change));
  });

  return { baseless, untold: [...untold].filter(({ optional }) => !optional) };
}

function falseAllClear(who: string, { place }: Incident, { at }: Message): Breach {
  return [26, `${who} got an all-clear for ${place} at ${timeOf(at)}, which had not ended`];
}

function neverTold(promise: number, who: string, { place }: Incident, { ending, from }: Change): Breach {
  return ending
    ? [26, `${who} was not told in time that ${place} ended at ${timeOf(from)}`]
    : [promise, `${who} was not told in time of the news about ${place} at ${timeOf(from)}`];
}

export const pushesNewsToThoseConcerned: ReaderCheck = function* (truth, received) {
  for (const phone of received.phones) {
    const who = nameOf(phone);
    const summaries = phone.pushes.filter((push) => isSummary(push, truth, received));

    for (const incident of truth.incidents) {
      const { place, operator, audience, changes } = incident;
      const pushes = phone.pushes.filter(({ title }) => title.includes(place));

      if (!audience.includes(phone.follows)) {
        if (pushes.length > 0) yield [28, `${who} was told of ${place}, which does not concern it`];
        continue;
      }

      const lateWindow = (change: Change) => windowOverLimit(phone, operator, change);
      const { baseless, untold } = settle(pushes, changes, (change) => lateWindow(change) ?? change);

      for (const push of baseless) {
        if (push.action === 'ended') yield falseAllClear(who, incident, push);
        else yield [27, `${who} got a push about ${place} at ${timeOf(push.at)} that was no news`];
      }

      for (const change of untold) {
        const late = lateWindow(change);
        const isSummedUp =
          late && summaries.some(({ source, at }) => source === operator && isWithin(at, late));
        // A push that waits for room gives way to a newer state of its notice.
        const newerStates = change.ending ? ['ended'] : ['updated', 'ended'];
        const isOvertaken =
          late && pushes.some(({ action, at }) => newerStates.includes(action) && isWithin(at, late));
        const hasLeft = phone.leftAt !== undefined && phone.leftAt <= (late ?? change).until;

        if (!isSummedUp && !isOvertaken && !hasLeft) yield neverTold(late ? 27 : 28, who, incident, change);
      }
    }
  }
};

export const tellsWebhooksEveryChange: ReaderCheck = function* ({ incidents }, { events }) {
  for (const incident of incidents) {
    const own = events.filter(
      ({ type, data }) => type === 'notice' && data.headline?.includes(incident.place),
    );
    const { baseless, untold } = settle(own, incident.changes);

    for (const event of baseless)
      if (event.action === 'ended') yield falseAllClear('the webhook', incident, event);
    for (const change of untold) yield neverTold(27, 'the webhook', incident, change);
  }
};
