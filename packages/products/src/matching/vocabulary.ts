// Words that set one variant of a product apart from another, folded: English, Turkish, Polish and German.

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
  ['ml|cc', 'volume', 1],
  ['cl', 'volume', 10],
  ['l|lt|ltr|litre|liter|litr|litry|litrow', 'volume', 1000],
  ['mg', 'weight', 0.001],
  ['g|gr|gram', 'weight', 1],
  ['kg', 'weight', 1000],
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
export const EDITIONS = new Set('pro max plus mini ultra lite se fe air xl slim ti xt super oled'.split(' '));

/** Things sold for a product, whose titles quote that product's name and model number. */
export const ACCESSORIES: Record<string, string> = {
  case: 'case(?! pack| of)|cover|sleeve|kilif|kilifi|kapak|etui|pokrowiec|obudowa|hulle|tasche',
  protector: 'protector|koruyucu|koruyucusu|folia|hartowane|schutzfolie|panzerglas',
  strap: 'strap|kordon|kordonu|kayis|pasek|armband',
  charger: 'charger|ladowarka|ladegerat',
  filter: 'filtresi|filtr',
  pads: 'earpads|pads|pedi|nauszniki',
  replacement: 'replacement|compatible|yedek|uyumlu|muadil|zamiennik|ersatz|kompatibel',
};

/** Who or what a variant is meant for. Two titles that each name a different one are two products. */
export const ALTERNATIVES: Record<string, string>[] = [
  {
    men: `men|mens|erkek|mesk${PL}|herren`,
    women: `women|womens|ladies|kadin|damsk${PL}|damen`,
  },
  { left: `left|sol|lew${PL}|links`, right: `right|sag|praw${PL}|rechts` },
];

/** The product and something more, at another price. */
export const BUNDLE = /\b(?:bundle|zestaw z|hediyeli)\b|[a-z\d] \+ [a-z]{3}/;

/** Words that tell no two products apart. */
export const FILLER = new Set(
  [
    'a an and the of for with in on to by x w z ze do i o na dla ve ile icin und mit fur der die das',
    'new yeni nowy neu smartphone smartfon akilli cep telefon telefonu',
    'turkiye distributor garantili ucretsiz kargo gwarancja promocja',
  ].flatMap((line) => line.split(' ')),
);
