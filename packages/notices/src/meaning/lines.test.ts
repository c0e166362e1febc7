import { expect, test } from '@jest/globals';
import { lineFinder } from './lines.ts';

const linesIn = (title, text = '', rules = {}) => lineFinder(rules).affected({ title, text }).lines.join(' ');

test.each([
  ['Utrudnienia w komunikacji: 189, N22, E-1, M1', '189 N22 E-1 M1'],
  ['Utrudnienia w komunikacji: 4, ZM, WKD', '4 ZM WKD'],
  ['Utrudnienia w komunikacji: Z', 'Z'],
  ['Utrudnienia w komunikacji:', ''],
  ['Utrudnienia: PKP', ''],
  ['Utrudnienia w kursowaniu linii metra M1 i M2.', 'M1 M2'],
  ['Objazd linii 1 oraz 119', '1 119'],
  ['Autobusy linii nr 710 724 i 742, tramwaje: 4,15', '710 724 742 4 15'],
  ['Linie 105, 178 (kursy skrócone) i 255 jadą objazdem', '105 178 255'],
  ['Zmiany dla l.401 oraz linii nocnej N02', '401 N02'],
  ['Objazd linii 15, 20 grudnia', '15'],
  ['Objazd linii 9 12.05.2027', '9'],
  ['Objazd linii 7 przy ul. Długiej 12, od 14:05', '7'],
  ['Tramwaje 11 Listopada nie kursują', ''],
  ['Pociągi 15 minut później', ''],
  ['Zamknięta stacja Metro Kabaty 01, wejście nr 6', ''],
  ['Prace na linii kolejowej nr 447', ''],
  ['OBJAZD LINII 4 Z POWODU AWARII', '4'],
  ['M2: opóźnienia', 'M2'],
  ['Linie 102-105 skierowane na objazd', '102 103 104 105'],
  ['Utrudnienia w komunikacji: 4, 10-12', '4 10 11 12'],
  ['Objazd linii N01-N03', 'N01 N02 N03'],
  ['Objazd linii 9 12-14 marca', '9'],
  ['R1 Odwołany pociąg nr 19234', 'R1'],
  ['23 Main Street: Buses divert along Park Road because of flooding.', '23'],
  ['23 Main Street: our office is closed', ''],
  ['3 trains are late', ''],
  ['A4 zamknięta', ''],
  ['2027: nowy rozkład', ''],
  ['Routes 12, 14A and X5 are diverted from 3 May', '12 14A X5'],
  ['Line 4 may be late', '4'],
  ['Umleitung der Buslinien 100 und M41', '100 M41'],
  ['500T ve 34 numaralı hatlarda aksama', '500T 34'],
])('"%s" names %s', (title, lines) => {
  expect(linesIn(title)).toBe(lines);
});

test('a title that lists the lines outranks the text', () => {
  expect(linesIn('Utrudnienia w komunikacji: M1', 'Autobusy linii 520 jadą dalej.')).toBe('M1');
});

test('lines that riders are sent to are not affected, nor is the replacement bus', () => {
  const text = [
    'Linia M2 nie kursuje. Prosimy o korzystanie z linii 109. Wydłużono linię 714. Kursuje linia Z.',
    'Prosimy o korzystanie z komunikacji naziemnej:',
    'Tramwaje: 4, 6',
  ].join('\n');

  expect(linesIn('Utrudnienia', text)).toBe('M2 714');
});

test('a list on a line of its own counts', () => {
  expect(linesIn('Maraton', 'Kierowanie linii autobusowych:\n111\nw obu kierunkach\n158, N24')).toBe(
    '111 158 N24',
  );
});

test('a source can say what its lines are called, and which mode each is', () => {
  const finder = lineFinder({ lines: 'Red|Blue|\\d+', modes: { metro: 'Red|Blue', tram: '\\d\\d?' } });

  expect(finder.affected({ title: 'Delays on lines Red and 4', text: '' })).toEqual({
    lines: ['Red', '4'],
    modes: ['metro', 'tram'],
  });
});

test.each([
  ['Pociągi linii metra M1 stoją', ['metro']],
  ['Autobusy linii 520 i tramwaje linii 4 omijają Metro Centrum', ['bus', 'tram']],
  ['Pociągi do Radomia opóźnione', ['rail']],
  ['Objazd przy Metro Centrum', []],
])('the mode of "%s" is %j', (title, modes) => {
  expect(lineFinder().affected({ title, text: '' }).modes).toEqual(modes);
});

test.each([
  ['Objazd linii L1', 'L-1'],
  ['Delays on the red line', 'Red'],
  ['Red and Blue lines are suspended', 'Red Blue Line'],
  ['RED: no service', 'Red'],
  ['Red tape delays the new depot', ''],
  ['4 Objazd przez Rynek', '4'],
  ['7 Main Street: Buses divert', ''],
  ['4 tramwaje wycofane', ''],
  ['Linie 102-105', '102 104 105'],
  ['Objazd linii 1-3', '1-3'],
  ['Kursuje linia zastępcza Z4', 'Z4'],
])('with the operator’s lines known, "%s" names %s', (title, lines) => {
  expect(
    linesIn(title, '', { knownLines: ['L-1', 'Red', 'Blue Line', '4', '102', '104', '105', '1-3'] }),
  ).toBe(lines);
});
