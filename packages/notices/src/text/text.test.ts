import { describe, expect, test } from '@jest/globals';
import { readEntryPage } from '../pages/entry-text.ts';
import { steadyWords } from './fingerprint.ts';
import { NO_FOOTERS, learnFooters, withoutLearnedFooter } from './footers.ts';
import { currentText, paragraphsOf, writtenText } from './paragraphs.ts';
import { sanitise } from './sanitise.ts';

const BASE = 'https://transit.example/notices/1/';
const textOf = (html) => writtenText(paragraphsOf(sanitise(html, BASE)));

describe('markup', () => {
  test('keeps structure and absolute links, and nothing that runs or loads', () => {
    const html = `<p onclick="x()" style="color:red">A <a href="../map.pdf" target="_blank">map</a> <a href="javascript:x()">b</a></p><script>x()</script><iframe src="/x">c</iframe><img src="/t.gif"><img src="/m.png" alt="Route">`;

    expect(sanitise(html, BASE)).toBe(
      '<p>A <a href="https://transit.example/notices/map.pdf">map</a> <a>b</a></p><a href="https://transit.example/m.png">Route</a>',
    );
  });

  test('becomes text with its words, lines and cells as they were', () => {
    expect(
      textOf(
        '<p>Kabaty&nbsp;<b>&lt;&gt;</b>\n M&#x142;ociny <-> A<br>B</p><table><tr><td>4</td><td>Zoo</td></tr></table>',
      ),
    ).toBe('Kabaty <> Młociny <-> A\nB\n4 | Zoo');
  });

  test.each([
    '<s>Stare <b>słowa</b></s>',
    '<del>Stare słowa</del>',
    '<strike><p>Stare słowa</p></strike>',
    '<p style="text-decoration: line-through">Stare słowa</p>',
    '<span style="text-decoration-line:line-through">Stare słowa</span>',
  ])('%s stays struck out, and is not current', (struck) => {
    const html = sanitise(`<p>Nowe</p>${struck}`, BASE);

    expect([html.includes('<s>'), textOf(html), currentText(paragraphsOf(html))]).toEqual([
      true,
      'Nowe\n~~Stare słowa~~',
      'Nowe',
    ]);
  });

  test('nested past the limit is refused', () => {
    expect(() => sanitise('<div>'.repeat(100_000), BASE)).toThrow('nested over 1000 deep');
  });
});

test.each([
  ['Stan na 02.01.2027, godz. 14:05', 'Stan na 03.01.2027, godz. 9:20', true],
  ['Last updated: 2027-01-02T14:05:09.123Z', 'Last updated: 2027-01-02T14:06:00.000Z', true],
  ['14:05:59, dodano 5 min temu', '14:06:00, dodano 2 godz. temu', true],
  ['Id 0123456789abcdef01', 'Id fedcba9876543210ff', true],
  ['Stan na 14:05: 3 pociągi odwołane', 'Stan na 14:05: 4 pociągi odwołane', false],
  ['Odjazd o 14:05:00', 'Odjazd o 14:35:00', false],
  ['Objazd do 02.01.2027 14:00:00', 'Objazd do 02.01.2027 16:00:00', false],
  ['Objazd do 14:05', 'Objazd do 16:05', false],
])('"%s" and "%s" say the same: %s', (one, other, isSame) => {
  expect(steadyWords(one) === steadyWords(other)).toBe(isSame);
});

describe('a learned footer', () => {
  function learned(ending) {
    const entries = ['Pierwszy.', 'Drugi.'].map((text) => ({ key: text, html: `<p>${text}</p>${ending}` }));

    return textOf(withoutLearnedFooter(entries[0].html, learnFooters(NO_FOOTERS, entries))).replace(
      /^Pierwszy.\n?/,
      '',
    );
  }

  test.each([
    ['<hr /><p>Zarząd Transportu</p><p>ul. Długa 1</p>', ''],
    ['<p>Przepraszamy.</p><p>Infolinia 19 115, czynna 8:00–20:00</p><p>© ZTM</p>', 'Przepraszamy.'],
    ['<p>Przepraszamy za utrudnienia.</p>', 'Przepraszamy za utrudnienia.'],
    ['<p>Jízdenky platí i ve vlacích.</p>', 'Jízdenky platí i ve vlacích.'],
    ['<hr /><p>Bilety KM są honorowane w metrze.</p><p>© ZTM</p>', 'Bilety KM są honorowane w metrze.'],
    ['<hr /><p>Dotyczy linii 4.</p>', 'Dotyczy linii 4.'],
    ['<p>Kontakt: 19 115. Pociągi nie kursują.</p>', 'Kontakt: 19 115. Pociągi nie kursują.'],
  ])('%s leaves "%s"', (ending, left) => {
    expect(learned(ending)).toBe(left);
  });

  test('is not learned from one entry’s own revisions', () => {
    const html = '<p>Tekst.</p><hr /><p>© ZTM</p>';
    const memory = learnFooters(learnFooters(NO_FOOTERS, [{ key: 'a', html }]), [{ key: 'a', html }]);

    expect(withoutLearnedFooter(html, memory)).toBe(html);
  });
});

describe('an entry’s page', () => {
  const read = (html, rules) => textOf(readEntryPage({ bytes: Buffer.from(html), url: BASE }, rules));

  test('loses its footer from the last rule on', () => {
    expect(read('<div><p>A</p><hr><s>B</s><hr>Stopka<p>ZTM</p></div>', { body: 'div', footer: 'hr' })).toBe(
      'A\n~~B~~',
    );
  });

  test('keeps what is below its last rule when that carries facts', () => {
    expect(read('<div><p>A</p><hr><p>Pociągi nie kursują.</p></div>', { body: 'div', footer: 'hr' })).toBe(
      'A\nPociągi nie kursują.',
    );
  });

  test('can start after an element, and leave others out', () => {
    const html =
      '<main class="page-main"><h1>T</h1><div class="pinned">Menu</div>Luźny tekst<p>B<i>x</i></p><hr>Stopka</main>';

    expect(read(html, { body: 'main.page-main', after: 'div.pinned', footer: 'hr', remove: 'i' })).toBe(
      'Luźny tekst\nB',
    );
  });

  test('keeps its text when the only rule on the page is above the start', () => {
    const html =
      '<main><h1>T</h1><hr>Menu<div class="pinned"></div><p>Nowy przystanek przy szkole.</p></main>';

    expect(read(html, { body: 'main', after: 'div.pinned', footer: 'hr' })).toBe(
      'Nowy przystanek przy szkole.',
    );
  });

  test('loses banners and bylines, but not a banner that carries facts', () => {
    const html =
      '<main><p class="author">Autor: N. N.</p><p class="banner">Kup bilet</p><p class="banner">Metro nie kursuje.</p></main>';

    expect(read(html, { body: 'main' })).toBe('Metro nie kursuje.');
  });

  test('may report an error of its own without being taken for an error page', () => {
    const text = 'Wystąpił błąd w systemie sterowania ruchem.';

    expect(read(`<div>${text}</div>`, { body: 'div' })).toBe(text);
  });
});
