import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { cutToFit, pushMessage } from './push-message.ts';

test('a text that fits is left exactly as written', () => {
  expect(cutToFit('  Objazd:\n linia 119 ', 100)).toBe('  Objazd:\n linia 119 ');
});

test('a cut falls between words, so a line number is never shortened into another', () => {
  expect(cutToFit('Objazd dla linii 119 oraz 120', 24)).toBe('Objazd dla linii…');
  expect(cutToFit('Objazd dla linii 119 oraz 120', 25)).toBe('Objazd dla linii 119…');
});

test('a text with no spaces is cut between whole characters', () => {
  expect(cutToFit('👩‍🔧'.repeat(10), 30)).toBe('👩‍🔧👩‍🔧…');
});

test('any text is cut to its own beginning, within the limit', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: 'binary', maxLength: 200, size: 'max' }),
      fc.integer({ min: 8, max: 300 }),
      (text, most) => {
        const cut = cutToFit(text, most);

        return (
          Buffer.byteLength(JSON.stringify(cut)) <= most &&
          (cut === text || text.startsWith(cut.slice(0, -1)))
        );
      },
    ),
    { seed: 1 },
  );
});

test('a link that is not a web address, or would not fit whole, is left out', () => {
  const urls = ['javascript:alert(1)', `https://transit.example/${'a'.repeat(2000)}`].map(
    (url) =>
      pushMessage({ subject: 's', createdAt: new Date(), push: { title: '', body: '', source: '', url } })
        .url,
  );

  expect(urls).toEqual([null, null]);
});
