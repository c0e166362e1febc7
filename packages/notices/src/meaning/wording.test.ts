import { expect, test } from '@jest/globals';
import { interpreter } from './wording.ts';

const read = (titleHtml, html = '') => interpreter()({ link: null, titleHtml, summaryHtml: html, html });

test.each([
  ['Strajk: cała komunikacja miejska wstrzymana', '', [{}]],
  ['Utrudnienia w komunikacji:', 'Utrudnienia na wszystkich liniach', [{}]],
  ['All services are suspended', 'Only line 5 runs.', [{}, { line: '5' }]],
  ['Snow', 'All bus routes are delayed. Take care.', [{ mode: 'bus' }]],
  ['Wszystkie linie tramwajowe wstrzymane', '', [{ mode: 'tram' }]],
  ['Tramwaje nie kursują', '', [{ mode: 'tram' }]],
  ['Warnstreik am Montag', '', [{}]],
  ['Tüm seferler iptal edildi', '', [{}]],
  ['Strike on line 4', '', [{ line: '4' }]],
  ['Lightning strike at the depot', '', []],
  ['Tramwaje nie kursują do Zoo', '', []],
  ['Wznowiono ruch na całej linii', '', []],
  ['All services at Centrum use platform 2', '', []],
  ['Nowy cennik', 'Zapraszamy. Bilety są ważne na wszystkich liniach.', []],
])('"%s" with the text "%s" affects %j', (title, text, affects) => {
  expect(read(title, text).affects).toEqual(affects);
});

test.each([
  ['Line 2: Trains are running again, normal service has resumed.', true],
  ['M1: koniec utrudnień', true],
  ['Line 2: Trains are running again, with delays.', false],
  ['Line 2: normal service has resumed, line 3 is still closed.', false],
  ['Centrum: normal service has resumed', false],
])('the headline "%s" ends its notice: %s', (title, ended) => {
  expect(read(title).ended).toBe(ended);
});
