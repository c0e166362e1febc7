// Words that set one variant of a product apart from another, folded: English, Turkish, Polish and German.
import { wordSet } from './words.ts';

const PL = '(?:y|a|e|i|ie|o|ych|ym|ego|ej)';
const DE = '(?:e[rsnm]?)?';

export const COLOURS: Record<string, string> = {
  black: `black|blk|siyah|czarn${PL}|schwarz${DE}|noir|negro|nero|zwart`,
  white: `white|wht|beyaz|bial${PL}|weiss${DE}|blanc|blanco|bianco`,
  grey: `gr[ae]y|gri|grisi|szar${PL}|grau${DE}|graphite|grafit|grafitow${PL}|antrasit|charcoal|gunmetal`,
  silver: `silver|gumus|srebrn${PL}|silber`,
  gold: `gold|altin|zlot${PL}`,
  red: `red|kirmizi|czerwon${PL}|rot${DE}|rouge|rojo`,
  blue: `blue|mavi|mavisi|niebiesk${PL}|blekitn${PL}|blau${DE}|bleu|azul`,
  navy: `navy|lacivert|granatow${PL}`,
  green: `green|yesil|yesili|zielon${PL}|grun${DE}|verde`,
  yellow: `yellow|sari|zolt${PL}|gelb${DE}`,
  orange: `orange|turuncu|pomaranczow${PL}`,
  pink: `pink|pembe|rozow${PL}|rosa`,
  purple: `purple|violet|mor|fioletow${PL}|lila`,
  brown: `brown|kahverengi|brazow${PL}|braun${DE}`,
  beige: `beige|bej|bezow${PL}`,
  burgundy: `burgundy|bordo|bordow${PL}`,
  turquoise: `turquoise|turkuaz|turkusow${PL}|teal`,
  cyan: 'cyan',
  magenta: 'magenta',
  midnight: 'midnight',
  starlight: 'starlight',
};

/** Each unit's dimension, and its size in that dimension's smallest unit. */
export const UNITS: [spellings: string, dimension: string, size: number][] = [
  ['ml|cc|mililitre', 'volume', 1],
  ['cl', 'volume', 10],
  ['l|lt|ltr|litre|liter|litr|litry|litrow|litra|litrelik', 'volume', 1000],
  ['mg', 'weight', 0.001],
  ['g|gr|gram|gramow', 'weight', 1],
  ['kg|kilo|kilogram', 'weight', 1000],
  ['oz|ounces?', 'ounces', 1],
  ['lbs?', 'ounces', 16],
  ['mb', 'capacity', 0.001],
  ['gb', 'capacity', 1],
  ['tb', 'capacity', 1000],
  ['mah', 'charge', 1],
  ['w|watts?', 'power', 1],
  ['v|volts?', 'voltage', 1],
  ['mm', 'length', 1],
  ['cm', 'length', 10],
  ['m|mt|metre|meters?', 'length', 1000],
  [`inch|inches|inc|cali|cala|zoll|"|''|”|′′`, 'inches', 1],
  ['ekran', 'screen', 1],
  ['ft|foot|feet', 'feet', 1],
  ['pran|prania|yikama|washes', 'washes', 1],
];

/** What follows the number of items in a pack. */
export const PACK_WORDS =
  "packs?|pk|pak|pcs|pieces?|units|count|ct|adet|paket|cift|szt|sztuk[ia]?|rol(?:ek|ki|ls)|stuck|stk|er[ -]?pack|['’]? ?l[iu]";

export const CONDITIONS: Record<string, string> = {
  refurbished: `refurbished|refurb|renewed|reconditioned|remanufactured|yenilenmis|odnowion${PL}|generaluberholt`,
  used: `used|pre-?owned|second[ -]hand|open[ -]box|ikinci el|2\\. ?el|teshir|uzywan${PL}|poleasingow${PL}|powystawow${PL}|gebraucht|b-ware`,
};

/** A step in a range, as in `iPhone 15 Pro Max`. One title having it and the other not makes two products. */
export const EDITIONS = wordSet(
  'pro max plus mini ultra lite se fe air xl slim ti xt super oled note neo active ii iii iv',
);

/** Who or what a variant is meant for. Two titles that each name a different one are two products. */
export const ALTERNATIVES: Record<string, string>[] = [
  {
    men: `men|mens|erkek|mesk${PL}|herren`,
    women: `women|womens|ladies|kadin|damsk${PL}|damen`,
  },
  { left: `left|sol|lew${PL}|links`, right: `right|sag|praw${PL}|rechts` },
  { wired: `wired|kablolu|przewodow${PL}`, wireless: `wireless|kablosuz|bezprzewodow${PL}` },
  { '4g': '4g|lte', '5g': '5g' },
  { still: `niegazowan${PL}`, mild: `(?:lekko|delikatnie) gazowan${PL}`, sparkling: `gazowan${PL}` },
];

/** Another recipe. One title having it and the other not makes two products. */
export const RECIPES =
  /\b(?:zero|diet|decaf|sugar[ -]free|sekersiz|kafeinsiz|laktozsuz|glutensiz|bez (?:cukru|laktozy|glutenu|kofeiny)|bez(?:alkohol|kofein|gluten)\w+)\b/;

/** The product and something more, at another price. */
export const BUNDLE = /\b(?:bundle|zestaw z|hediyeli)\b|[a-z\d] \+ [a-z]{3}/;

/** What shops add to any title: `2 Yıl Garantili`, `gwarancja 24 miesiące`. */
export const WARRANTY =
  /\b\d{1,2}[ -]?(?:yil|ay|lata?|miesiace|miesiecy|years?|jahre)(?= (?:\w+ ){0,2}(?:garanti|gwarancj|warranty))|(?<=gwarancja )\d{1,2} ?(?:lata?|mies\w*|m)\b/g;

/** Words that tell no two products apart. */
export const FILLER =
  wordSet(`a an and the of for with in on to by x w z ze do i o na dla ve ile icin und mit fur der die das
  new yeni nowy nowa nowosc neu smartphone smartfon akilli cep telefon telefonu
  turkiye tr resmi distributor distributoru ithalatci eurasia garanti garantili garantisi ucretsiz bedava kargo kargoda hizli
  teslimat faturali orijinal orjinal stokta indirimli kampanya kampanyali firsat fiyati urun urunu renk renkli
  gwarancja gwarancji promocja darmowa dostawa wysylka oryginalny oryginalna oryginalne polska dystrybucja faktura raty
  smaku zapachu warranty genuine shipping`);

/** What is true of a whole kind of goods, so that one shop says it and another does not. */
const GENERIC =
  wordSet(`wireless cordless bluetooth wifi smart digital electric electronic automatic portable compact
  professional performance high full ultra hd uhd fhd 4k 5g 4g lte led lcd hdr ram ssd usb android gps nfc series model edition
  stereo noise cancelling canceling stainless steel finish color colour front top load freestanding built upright stick
  kablosuz sarjli dikey elektrikli dijital otomatik tam tasinabilir profesyonel performans serisi seri modeli ekran
  ekranli dahili uydu alicili hafiza bellek gurultu onleyici engelleme engelleyici aktif kulak ustu ici oyuncu devir
  kisilik programli buharli yagsiz sicak hava ankastre solo inox celik paslanmaz cam cozunebilir inverter frost no
  bezprzewodowy bezprzewodowa bezprzewodowe elektryczny elektryczna automatyczny cyfrowy przenosny pionowy nauszne
  douszne dokanalowe gamingowa gamingowy cisnieniowy beztluszczowa seria kolor klocki
  wi fi oyun gen nesil system systems bundle
  kabellos kabelloser elektrisch edelstahl`);

export const isGeneric = (word: string) => GENERIC.has(word);

/** Endings of adjectives in Turkish, Polish and English. */
const ADJECTIVE = /(?:l[iu]|s[iu]z|ow[yae]|n[ye]|[zjlw]na|ac[yae]|less|[ai]ble|ed|ful|ive|ical)$/;

/** It says what a thing is like, and not what it is. */
export function isDescriptive(word: string): boolean {
  return (
    GENERIC.has(word) ||
    Object.hasOwn(COLOURS, word) ||
    EDITIONS.has(word) ||
    ADJECTIVE.test(word.slice(Math.max(3, word.length - 4)))
  );
}
