import { expect, test } from '@jest/globals';
import { inspectList } from '../reading/inspect.ts';

const NOTICES = [
  ['Pociąg 91234 do Radomia opóźniony', 'Z powodu usterki rozjazdu pociąg odjedzie około 20 minut później.'],
  [
    'Zastępcza komunikacja do Działdowa',
    'Autobusy odjeżdżają sprzed budynku dworca, według rozkładu pociągów.',
  ],
  [
    'Przerwa w ruchu na szlaku Tłuszcz',
    'Trwa usuwanie powalonego drzewa. Bilety są honorowane w autobusach.',
  ],
];

const MENU =
  '<ul><li><a href="/r">Rozkład jazdy pociągów</a></li><li><a href="/b">Bilety i promocje dla rodzin</a></li></ul>';

const FRAMES = {
  landmarks: (list) =>
    `<header>${MENU}</header><main><h1>Zakłócenia</h1>${list}<aside><h3>Polecamy</h3>${MENU}</aside></main><footer>${MENU}</footer>`,
  divs: (
    list,
  ) => `<form><div id="header">${MENU}</div><div class="container has-sidebar"><div class="row"><div class="col"><h1>Zakłócenia</h1></div></div>
    <div class="row"><div class="col">${list}</div><div class="col sidebar"><h3>Kontakt</h3>${MENU}</div></div></div><div class="footer">${MENU}</div></form>`,
};

const LISTS = {
  articles: [
    '',
    (title, text, id) =>
      `<article class="post-${id}"><header><h2><a href="/n/${id}">${title}</a></h2></header><p>${text}</p></article>`,
  ],
  cards: [
    '',
    (title, text, id) =>
      `<div class="box ${id % 2 ? 'odd' : 'even'}"><div class="box-title">${title}</div><div class="box-text">${text}</div></div>`,
  ],
  accordion: [
    '',
    (title, text, id) =>
      `<div class="panel"><div class="panel-heading"><h4><a href="#c${id}">${title}</a></h4></div><div style="display:none"><p>${text}</p></div></div>`,
  ],
  details: ['', (title, text) => `<details><summary>${title}</summary>${text}</details>`],
  links: [
    'ul',
    (title, text, id) =>
      `<li><span class="date">02.01.2027 14:05</span> <a href="/n/${id}">${title}</a><br>${text}</li>`,
  ],
  tiles: [
    '',
    (title, text, id) =>
      `<div class="row"><a class="tile" href="/n/${id}"><h3>${title}</h3><p>${text}</p></a></div>`,
  ],
  headings: ['', (title, text) => `<h3>${title}</h3>${text}<p>Przepraszamy.</p>`],
  definitions: ['dl', (title, text) => `<dt>${title}</dt><dd>${text}</dd>`],
  bold: ['', (title, text) => `<div class="komunikat"><strong>${title}</strong><p>${text}</p></div>`],
  rows: ['table', (title, text) => `<tr><td>02.01.2027</td><td><b>${title}</b></td><td>${text}</td></tr>`],
};

const read = (body, rules = {}) =>
  inspectList(
    {
      bytes: Buffer.from(`<html lang="pl"><title>Koleje</title><body>${body}</body></html>`),
      url: 'https://rail.example/z',
    },
    rules,
  );

const cases = Object.keys(LISTS).flatMap((list) =>
  Object.keys(FRAMES).flatMap((frame) => [2, 3].map((count) => [count, list, frame])),
);

test.each(cases)('%i entries made of %s are found among %s', async (count, list, frame) => {
  const [wrapper, entry] = LISTS[list];
  const expected = NOTICES.slice(0, count);
  const entries = expected.map(([title, text], id) => entry(title, text, id)).join('\n');
  const { notices } = await read(FRAMES[frame](wrapper ? `<${wrapper}>${entries}</${wrapper}>` : entries));

  expect(notices).toMatchObject(
    expected.map(([title, text]) => ({ title, text: expect.stringContaining(text) })),
  );
});

test('entries grouped by day are found one by one', async () => {
  const entry = ([title, text]) => `<div class="z"><h3>${title}</h3><p>${text}</p></div>`;
  const days = [NOTICES.slice(0, 2), NOTICES.slice(2)].map(
    (day) => `<section><h2>Sobota, 2 stycznia</h2>${day.map(entry).join('')}</section>`,
  );

  expect((await read(FRAMES.landmarks(days.join('')))).notices).toHaveLength(3);
});

test('a plain list gives a notice for each item, and a table’s head gives none', async () => {
  const texts = NOTICES.map(([, text]) => text);
  const list = await read(FRAMES.landmarks(`<ul>${texts.map((text) => `<li>${text}</li>`).join('')}</ul>`));
  const table = await read(
    FRAMES.landmarks(
      `<table><tr><th>Opis zakłócenia w ruchu pociągów</th></tr>${texts.map((text) => `<tr><td>${text}</td></tr>`).join('')}</table>`,
    ),
  );

  expect([list, table].map(({ notices }) => notices.map(({ title }) => title))).toEqual([texts, texts]);
});

test('an entry’s link is absolute, and its date is in the page’s zone', async () => {
  const { notices } = await read(
    FRAMES.divs(`<ul>${NOTICES.map(([title, text], id) => LISTS.links[1](title, text, id)).join('')}</ul>`),
  );

  expect(notices[1]).toMatchObject({
    url: 'https://rail.example/n/1',
    publishedAt: new Date('2027-01-02T13:05Z'),
  });
});

test('a notice with paragraphs and a list of stops is one notice', async () => {
  const stops = '<ul><li>Warszawa Wschodnia</li><li>Warszawa Rembertów</li><li>Sulejówek Miłosna</li></ul>';
  const { item, notices } = await read(
    FRAMES.landmarks(`${NOTICES.map(([, text]) => `<p>${text}</p>`).join('')}${stops}`),
  );

  expect([item, notices]).toMatchObject([
    null,
    [{ title: 'Zakłócenia', text: expect.stringMatching(/^Z powodu[^]*Miłosna$/) }],
  ]);
});

test('selectors pick the entry, its headline and its date', async () => {
  const body = '<nav><p class="n"><i>Dodano 2 stycznia 2027</i><u>Objazd</u>Tekst</p></nav>';

  expect((await read(body, { item: 'p.n', title: 'u', date: 'i' })).notices).toMatchObject([
    { title: 'Objazd', publishedAt: new Date('2027-01-01T23:00Z') },
  ]);
});

test('a selector that matches nothing gives a warning', async () => {
  expect((await read('<p>Tekst</p>', { item: '.x' })).warnings).toEqual([
    'The item selector ".x" has matched nothing so far.',
  ]);
});

test.each([
  ['<p>x</p>'.repeat(5001), 'over 5000 elements side by side'],
  [`<div>${'<br>'.repeat(4000)}</div>`.repeat(26), 'over 100000 elements'],
  ['<div>'.repeat(200_000), 'nested over 1000 deep'],
])('a page past a limit is refused (%#)', async (body, message) => {
  await expect(read(body)).rejects.toThrow(message);
});

test.each(['%PDF-1.7 Objazd', 'PK\x03\x04\x14\0\0\0Objazd'])(
  'a file that is not text is no notice (%#)',
  async (start) => {
    const reading = inspectList({ bytes: Buffer.from(start), url: null }, {}, { kind: 'page' });

    await expect(reading).rejects.toThrow('not a web page');
  },
);
