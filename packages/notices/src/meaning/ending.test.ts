import { expect, test } from '@jest/globals';
import { interpreter } from './wording.ts';

const read = (titleHtml, html = '', summaryHtml = '', rules = {}) =>
  interpreter(rules)({ link: null, titleHtml, summaryHtml, html });

test.each([
  'ZAKOŃCZONO: Utrudnienia na linii M1',
  'Zakończone utrudnienia w kursowaniu metra',
  'ZAKOŃCZENIE: Utrudnienia',
  'Zakończono .Utrudnienia',
  'Zakończenie utrudnień na linii 4',
  'AKTUALIZACJA: Koniec utrudnień na linii 4',
  '[Resolved] Delays on line 4',
  'Delays on line 4 – resolved',
  'Störung behoben',
])('the headline "%s" ends a notice', (headline) => {
  expect(read(headline).ended).toBe(true);
  expect(read('Utrudnienia w komunikacji: M1', '<p>Tekst.</p>', headline)).toMatchObject({
    ended: true,
    headline,
  });
});

test.each([
  'Zakończenie roku szkolnego – wakacyjne rozkłady',
  'Zakończenie remontu torowiska i nowe trasy',
  'Zakończone zostanie kursowanie linii Z-4',
  'Koniec utrudnień od 5 maja',
  'Koniec utrudnień przewidywany wieczorem',
  'Zakończono prace, linia 4 nadal kursuje objazdem',
  'Zakończono pierwszy etap remontu. Nowe objazdy od soboty',
  'Utrudnienia nie zostały zakończone',
  '<s>ZAKOŃCZONO:</s> Utrudnienia',
])('the headline "%s" does not', (headline) => {
  expect(read(headline).ended).toBe(false);
});

test.each([
  '22:06 Koniec utrudnień',
  '<p>22:06</p><p>Koniec utrudnień . Trwa przywracanie ruchu.</p><p>21:18</p><p>Linia kursuje w pętli.</p>',
  '<p>00:20 Koniec utrudnień.</p><p>23:35 Linia kursuje w pętli.</p>',
  '<p>21:18 Linia kursuje w pętli.</p><p>godz. 22.06 – utrudnienia zakończone.</p>',
  '<p>Linia kursuje w pętli.</p><p>Aktualizacja 22:06: Koniec utrudnień.</p>',
  '<p>Koniec utrudnień.</p><p>21:18 Linia kursuje w pętli.</p>',
  '<p>22:06 Koniec utrudnień</p><p>Z przyczyn technicznych linia kursuje w pętli. Stacja pozostaje zamknięta.</p>',
  '<p>17:55 Zakończenie utrudnień na odc. Wilanowska – Centrum.</p><s>Pętla.</s><p>Przepraszamy.</p>',
  '<p>09:20 Wznowiono kursowanie metra na całej trasie</p>',
  'Normal service has resumed.',
])('the text %s ends a notice', (html) => {
  expect(read('Utrudnienia', html).ended).toBe(true);
});

test.each([
  '<p>22:30 Linia znów nie kursuje.</p><p>22:06 Koniec utrudnień.</p>',
  '<p>22:06 Koniec utrudnień.</p><p>22:30 Linia znów nie kursuje.</p>',
  '<p>Ponownie wstrzymano ruch.</p><p>22:06 Koniec utrudnień.</p>',
  '<p><s>22:06 Koniec utrudnień.</s></p><p>Stacja zamknięta.</p>',
  'Przewidywany koniec utrudnień: 22:00',
  'Koniec utrudnień około godz. 22',
  'Koniec: 22:00',
  '<p>Koniec utrudnień</p><p>22:00</p>',
  '<p>08:00 Początek utrudnień</p><p>16:00 Koniec utrudnień</p>',
  '<p>22:06 Koniec utrudnień. Stacja Centrum nadal zamknięta.</p>',
  '<p>22:06 Koniec utrudnień na odcinku Kabaty – Centrum.</p><p>Pociągi nie kursują do Młocin.</p>',
  '<p>22:06 Koniec utrudnień w kursowaniu linii M1.</p><p>Linia M2 nie kursuje.</p>',
  'Wznowienie kursowania na całej trasie w poniedziałek.',
  'Objazd obowiązuje do zakończenia utrudnień.',
])('the text %s does not', (html) => {
  expect(read('Utrudnienia', html).ended).toBe(false);
});

test('a source can add its own wording', () => {
  expect(read('UKONČENO: výluka', '', '', { ended: '^ukončeno' }).ended).toBe(true);
});
