import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { LongText } from './long-text.ts';
import { takeApart } from './parts.ts';

test('a page is taken apart the same wherever its tags fall in the windows', () => {
  const padding = fc.integer({ min: 15_300, max: 16_100 });

  fc.assert(
    fc.property(padding, padding, (before, within) => {
      const [text, code] = ['x'.repeat(before), `"</b>"${' '.repeat(within)}`];
      const html = `${text}<SCRIPT>${code}</Script >${text}<h1>A<!-- <h1> --><svg><title>B</title></svg></h1>`;
      const { markup, landmarks, scripts } = takeApart(Buffer.from(html));

      expect(markup.slice(0, markup.length)).toBe(`${text}${text}<h1>A</h1>`);
      expect(landmarks).toEqual([{ name: 'h1', at: before * 2 }]);
      expect(scripts.map(({ start, end }) => html.slice(start, end))).toEqual([code]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['<script>a', '<script ', '<!-- a', '<style>a</sty', '<svg '])('a page may end in %s', (end) => {
  expect(takeApart(Buffer.from(`<p>A</p>${end}`)).markup.slice(0, 99)).toBe('<p>A</p>');
});

test('a match that spans two runs of a long text is found once', () => {
  const text = new LongText();
  for (const piece of ['x'.repeat(63_998), 'EA', 'N', 'x'.repeat(64_010), 'EAN']) text.append(piece);

  expect(Array.from(text.matches(/EAN/g), ({ at }) => at)).toEqual([63_998, 128_011]);
});

test('a long text is searched like one string, in any range', () => {
  const gaps = fc.array(fc.constantFrom(0, 1, 1997, 15_997, 30_000, 61_997, 63_998), { maxLength: 12 });

  fc.assert(
    fc.property(gaps, fc.nat(200_000), fc.nat(300_000), (lengths, from, to) => {
      const pieces = lengths.flatMap((length) => ['x'.repeat(length), 'EA', 'N']);
      const text = new LongText();
      for (const piece of pieces) text.append(piece);

      const all = Array.from(pieces.join('').matchAll(/EAN/g), ({ index }) => index);
      expect(Array.from(text.matches(/EAN/g, from, to), ({ at }) => at)).toEqual(
        all.filter((at) => at >= from && at < to),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
