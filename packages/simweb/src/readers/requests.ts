import { type ReaderCheck, alertIn, incidentIn, nameOf, timeOf } from './check.ts';
import type { Push } from './received.ts';

export const doesWhatItConfirms: ReaderCheck = function* (_truth, { follows, phones, stops, productLists }) {
  for (const { topic, canFire, accepted, kept } of follows) {
    if (accepted && !canFire) yield [32, `${topic} could be followed, though it can never fire`];
    if (!accepted && canFire) yield [32, `${topic} could not be followed`];
    if (accepted && !kept) yield [32, `${topic} was said to be followed, and was not`];
  }

  for (const phone of phones) {
    for (const { at } of phone.pushes)
      if (at > (phone.leftAt ?? Infinity))
        yield [32, `${nameOf(phone)} got a push at ${timeOf(at)}, after it left`];
  }

  for (const stop of stops) {
    for (const { at, products } of productLists) {
      if (at >= stop.at && products.some(({ offers }) => offers.some(({ source }) => source === stop.source)))
        yield [32, `${stop.source} was said to be stopped, and had offers on show at ${timeOf(at)}`];
    }
  }
};

export const firesATargetOnce: ReaderCheck = function* (_truth, received) {
  for (const { target, pushes } of received.phones) {
    if (!target) continue;

    const prices = pushes.map((push) => alertIn(push, received)?.data.price);

    if (prices.length !== 1 || !(Number(prices[0]) <= Number(target.amount)))
      yield [
        32,
        `a target of ${target.amount} for ${target.name}, crossed once, fired at [${prices.join()}]`,
      ];
  }
};

/** The judge reads no Polish or Turkish. It knows our English from what the English phones were sent. */
export const speaksTheirLanguage: ReaderCheck = function* (truth, received) {
  const wordsOf = ({ title, body }: Push) => `${title} ${body}`;
  const english = new Set(
    received.phones.filter(({ language }) => language === 'en').flatMap(({ pushes }) => pushes.map(wordsOf)),
  );

  function hasOurWords({ title, action }: Push): boolean {
    const incident = incidentIn(title, truth);

    return !incident || (action === 'ended' && incident.changes.some(({ ending }) => ending === 'absence'));
  }

  for (const phone of received.phones.filter(({ language }) => language !== 'en')) {
    const numbers = new Intl.NumberFormat(phone.language, { minimumFractionDigits: 2 });

    for (const push of phone.pushes.filter(hasOurWords)) {
      const price = alertIn(push, received)?.data.price;
      const got = `${nameOf(phone)} got "${wordsOf(push)}"`;

      if (english.has(wordsOf(push))) yield [32, `${got}, in English`];
      else if (price && !wordsOf(push).includes(numbers.format(Number(price))))
        yield [32, `${got}, not in its number format`];
    }
  }
};
