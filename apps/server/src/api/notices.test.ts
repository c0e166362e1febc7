import { afterEach, beforeEach, expect, test } from '@jest/globals';
import { BODY, useReader } from '../../../../packages/notices/test/reader.ts';
import { testServer } from '../../test/server.ts';

const reader = useReader();
let server;

beforeEach(async () => (server = await testServer(reader.sim)));
afterEach(() => server.close());

const headlines = async (query, caller = server.anyone) =>
  (await caller.get(`/api/v1/notices?${query}`)).body.notices.map(({ headline }) => headline);

test('notices are listed by their last change, filtered, paged, and keep their revisions', async () => {
  const { board } = reader;
  const metro = board.publish({
    headline: 'Metro stoi',
    lines: ['M1'],
    body: '<p>Pociągi linii metra M1 stoją.</p>',
  });
  board.publish({ headline: 'Objazd', lines: ['119', '1'], body: '<p>Objazd.</p>' });
  await reader.follow({ feed: board.feedUrl, body: BODY, licence: 'CC0' });
  board.edit(metro, { headline: 'ZAKOŃCZONO: Metro stoi' });
  await reader.minutes();

  const { body: first } = await server.anyone.get('/api/v1/notices?limit=1');
  const { body: history } = await server.anyone.get(`/api/v1/notices/${first.notices[0].id}/revisions`);

  expect(first.notices).toMatchObject([
    { status: 'ended', revision: 2, operator: 'City Transit', licence: { name: 'CC0' } },
  ]);
  expect(history.revisions).toMatchObject([{ ended: true }, { headline: 'Metro stoi', ended: false }]);

  for (const query of [`after=${first.next}`, 'status=active', 'line=1'])
    expect(await headlines(query)).toEqual(['Objazd']);
  for (const query of ['line=m1', 'mode=metro', 'since=2027-03-01T08:00:30Z'])
    expect(await headlines(query)).toEqual([metro.headline]);
  for (const query of ['source=other', 'line=11', 'stop=1']) expect(await headlines(query)).toEqual([]);
});

test('notices that may not be passed on are shown only to the admin', async () => {
  reader.board.publish({ headline: 'Objazd', lines: ['119'] });
  await reader.follow({ feed: reader.board.feedUrl, licence: { name: 'Internal', redistribute: false } });
  const [{ id }] = await reader.notices();

  expect([await headlines(''), await headlines('', server.admin)]).toEqual([[], ['Objazd']]);
  for (const path of [`/api/v1/notices/${id}`, `/api/v1/notices/${id}/revisions`]) {
    expect([(await server.anyone.get(path)).status, (await server.admin.get(path)).status]).toEqual([
      404, 200,
    ]);
  }
});

test.each(['?after=x', '?status=over', '?since=yesterday', '/1'])('%s is refused', async (rest) => {
  expect((await server.anyone.get(`/api/v1/notices${rest}`)).status).toBe(400);
});
