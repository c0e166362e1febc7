import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { takeApart } from './parts.ts';

test('a page is taken apart the same wherever its tags fall in the windows', () => {
  const padding = fc.integer({ min: 15_300, max: 16_100 });

  fc.assert(
    fc.property(padding, padding, (before, within) => {
      const [text, code] = ['x'.repeat(before), `"</b>"${' '.repeat(within)}`];
      const html = `${text}<SCRIPT>${code}</Script >${text}<h1>A<!-- <h1> --><svg><title>B</title></svg></h1>`;
      const { markup, landmarks, scripts } = takeApart(Buffer.from(html));

      expect(markup).toBe(`${text}${text}<h1>A</h1>`);
      expect(landmarks).toEqual([{ name: 'h1', at: before * 2 }]);
      expect(scripts.map(({ start, end }) => html.slice(start, end))).toEqual([code]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['<script>a', '<script ', '<!-- a', '<style>a</sty', '<svg '])('a page may end in %s', (end) => {
  expect(takeApart(Buffer.from(`<p>A</p>${end}`)).markup).toBe('<p>A</p>');
});
