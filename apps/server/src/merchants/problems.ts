import type { Language } from '../bot/frame.ts';

/**
 * The catalog reader words its problems in English for the operator, who can change a store's settings. These say the
 * same to a merchant, who can change the file: in English, Polish and Turkish. `$1` is the value at fault.
 */
const PROBLEMS: [pattern: RegExp, en: string, pl: string, tr: string][] = [
  [/^it has no name/, 'It has no name.', 'Brak nazwy.', 'Adı yok.'],
  [/^it has no price/, 'It has no price.', 'Brak ceny.', 'Fiyatı yok.'],
  [/^it has no link/, 'It has no link.', 'Brak linku.', 'Bağlantısı yok.'],
  [
    /^it has no currency/,
    'It names no currency. Give one with the file.',
    'Brak waluty. Podaj ją razem z plikiem.',
    'Para birimi yok. Dosyayla birlikte belirtin.',
  ],
  [
    /^it is switched off/,
    'It is switched off in the file.',
    'Wyłączony w pliku.',
    'Dosyada pasif olarak işaretli.',
  ],
  [/^it has expired/, 'It has expired.', 'Oferta wygasła.', 'Süresi dolmuş.'],
  [
    /^it repeats an earlier/,
    'An earlier row has the same id.',
    'Wcześniejszy wiersz ma ten sam identyfikator.',
    'Önceki bir satırla aynı kimliği taşıyor.',
  ],
  [
    /^its link is not a whole/,
    'Its link is not a whole address. Give the shop’s address with the file.',
    'Link nie jest pełnym adresem. Podaj z plikiem adres sklepu.',
    'Bağlantısı tam bir adres değil. Dosyayla birlikte mağaza adresini verin.',
  ],
  [/^(".*") is not a price/, '$1 is not a price.', '$1 nie jest ceną.', '$1 bir fiyat değil.'],
  [
    /^(".*") is not a web address/,
    '$1 is not a web address.',
    '$1 nie jest adresem WWW.',
    '$1 bir web adresi değil.',
  ],
  [/^(".*") is not a currency/, '$1 is not a currency.', '$1 nie jest walutą.', '$1 bir para birimi değil.'],
  [
    /^(".*") is not a sale period/,
    '$1 is not a sale period.',
    '$1 nie jest okresem promocji.',
    '$1 bir indirim dönemi değil.',
  ],
  [
    /^the price (".*") can be read two ways/,
    'The price $1 can be read two ways. Write it with two decimals.',
    'Cenę $1 można odczytać na dwa sposoby. Zapisz ją z dwoma miejscami po przecinku.',
    '$1 fiyatı iki türlü okunabilir. İki ondalık basamakla yazın.',
  ],
  [
    /^a spreadsheet (?:has|may have)/,
    'A spreadsheet has changed a price or an id. Format that column as text.',
    'Arkusz kalkulacyjny zmienił cenę lub identyfikator. Sformatuj tę kolumnę jako tekst.',
    'Hesap tablosu bir fiyatı ya da kimliği değiştirmiş. O sütunu metin olarak biçimlendirin.',
  ],
  [
    /has a broken letter/,
    'Its name has a broken letter. Mend the name, or save the file as UTF-8.',
    'W nazwie jest uszkodzona litera. Popraw nazwę albo zapisz plik w UTF-8.',
    'Adında bozuk bir harf var. Adı düzeltin ya da dosyayı UTF-8 olarak kaydedin.',
  ],
  [
    /^its price is without VAT/,
    'Its price is without VAT, and it has no VAT rate.',
    'Cena jest netto, a brak stawki VAT.',
    'Fiyatı KDV hariç, ancak KDV oranı yok.',
  ],
  [
    /^it has a VAT rate/,
    'It has a VAT rate, but does not say whether the price includes it. Add a “vat included” field.',
    'Jest stawka VAT, ale nie wiadomo, czy cena ją zawiera. Dodaj pole „vat included”.',
    'KDV oranı var, ancak fiyata dahil olup olmadığı belli değil. “kdv dahil” alanı ekleyin.',
  ],
  [
    /^its rebate of (\S+)/,
    'Its rebate of $1 is neither a percentage nor clearly a reduced price. Give it as a percentage.',
    'Rabat $1 nie jest ani procentem, ani wyraźnie ceną po obniżce. Podaj go w procentach.',
    '$1 indirimi ne bir yüzde ne de açıkça indirimli bir fiyat. Yüzde olarak verin.',
  ],
  [
    /not valid JSON/,
    'From here on, the file is not valid JSON.',
    'Od tego miejsca plik nie jest poprawnym JSON-em.',
    'Dosya buradan sonra geçerli JSON değil.',
  ],
  [
    /^a product has more than (\d+) variants/,
    'A product has more than $1 variants.',
    'Produkt ma więcej niż $1 wariantów.',
    'Bir ürünün varyant sayısı $1 sınırını aşıyor.',
  ],
  [
    /nest more than (\d+)/,
    'Its parts are nested more than $1 deep.',
    'Zagnieżdżenie w pliku przekracza $1 poziomów.',
    'Dosyadaki iç içe düzey sayısı $1 sınırını aşıyor.',
  ],
  [
    /^item (\d+) .*over 4 MB/,
    'Product $1 takes more than 4 MB.',
    'Produkt nr $1 zajmuje ponad 4 MB.',
    '$1. ürün 4 MB’tan uzun.',
  ],
  [
    /quotation mark/,
    'A quotation mark is not closed.',
    'Niezamknięty cudzysłów.',
    'Bir tırnak işareti kapatılmamış.',
  ],
  [
    /it has \d+ cells/,
    'It has more cells than the header.',
    'Ma więcej komórek niż nagłówek.',
    'Başlık satırından daha çok hücresi var.',
  ],
  [
    /cut short/,
    'The file is damaged or cut short.',
    'Plik jest uszkodzony lub ucięty.',
    'Dosya bozuk ya da yarıda kesilmiş.',
  ],
  [/^it is empty/, 'The file is empty.', 'Plik jest pusty.', 'Dosya boş.'],
  [
    /^it is a web page/,
    'It is a web page, not a feed.',
    'To strona WWW, a nie plik produktowy.',
    'Bu bir akış değil, web sayfası.',
  ],
  [
    /^it is a zip/,
    'It is a zip or Excel file. Save it as CSV or XML.',
    'To plik zip lub Excel. Zapisz go jako CSV lub XML.',
    'Bu bir zip ya da Excel dosyası. CSV ya da XML olarak kaydedin.',
  ],
  [
    /^it lists no products|^its items have no name|^no product ends|no row near its top/,
    'We found no products with a name and a price. Compare it with the samples.',
    'Nie znaleźliśmy produktów z nazwą i ceną. Porównaj plik z przykładami.',
    'Adı ve fiyatı olan ürün bulamadık. Dosyayı örneklerle karşılaştırın.',
  ],
  [
    /^it took too long/,
    'It took too long. The report covers its first part.',
    'Trwało to zbyt długo. Raport obejmuje początek pliku.',
    'Çok uzun sürdü. Rapor dosyanın ilk bölümünü kapsıyor.',
  ],
];

/** A rare problem that the table lacks is passed on in English. */
export function problemIn(language: Language, problem: string): string {
  for (const [pattern, en, pl, tr] of PROBLEMS) {
    const found = pattern.exec(problem);
    if (found) return { en, pl, tr }[language].replace('$1', () => found[1]!);
  }

  return problem;
}
