import type { Mode } from '../notice.ts';

// Pieces of patterns, in Polish, English, German and Turkish.

/** The more particular mode first: "pociągi metra" are metro trains. */
export const MODE_WORDS: [Mode, string][] = [
  ['trolleybus', String.raw`trolejbus\p{L}*|trolleybus(?:es)?|obus(?:se|linien?)?`],
  ['tram', String.raw`tramwaj\p{L}*|trams?|tramlinien?|streetcars?|straßenbahn\p{L}*|tramvay\p{L}*`],
  ['bus', String.raw`autobus\p{L}*|bus(?:es|se|linien?)?|otobüs\p{L}*`],
  ['metro', String.raw`metr(?:o|a|em|ze)|subway|underground|u-bahn\p{L}*`],
  ['ferry', String.raw`prom(?:y|u|ów)?|ferry|ferries|fähren?|vapur\p{L}*`],
  ['rail', String.raw`pociąg\p{L}*|skm|wkd|trains?|s-bahn\p{L}*|zug|züge|tren\p{L}{0,4}`],
];

/** A line's name follows one of these, or a mode. */
export const LINE_WORD = String.raw`lini(?:a|i|e|ę|ą|ach|ami|om|en)|lines?|routes?|hatt?ı?|l\.`;

/** These may stand between that word and the name. "Kolejowej" may not: "linia kolejowa nr 9" is track. */
export const FILLER = String.raw`nr\.?|no\.|numer\p{L}*|numbers?|(?:zastępcz|nocn|dzienn|lokaln|przyspieszon|ekspresow|podmiejsk|strefow|specjaln)\p{L}*`;

/** Turkish names the line first: "500T numaralı hat". */
export const LINE_WORD_AFTER = String.raw`(?:(?:numaralı|nolu|no'lu) )?(?:\p{L}+ )?hat(?:t|lar)?\p{L}*`;

export const JOINING = 'i|oraz|lub|a także|and|or|und|sowie|ve';

/** A number before one of these is a day, a measure or a street. */
export const NOT_AFTER_A_LINE = [
  'stycznia|lutego|marca|kwietnia|maja|czerwca|lipca|sierpnia|września|października|listopada|grudnia',
  'january|february|march|april|june|july|august|september|october|november|december|jan|feb|apr|aug|sept?|oct|nov|dec',
  'januar|februar|märz|mai|juni|juli|oktober|dezember',
  'ocak|şubat|mart|nisan|mayıs|haziran|temmuz|ağustos|eylül|ekim|kasım|aralık',
  String.raw`min|mins|minut\p{L}*|godzin\p{L}*|hours?|dni|days?|km|metrów|met(?:re|er)s?|razy|times|uhr|[ap]m|zł|dakika`,
].join('|');

/** A sentence that sends riders to other lines does not make those lines affected. */
export const ADVICE =
  /(?:prosimy|zachęcamy|zalecamy|można|mogą|należy)[^.]{0,40}korzysta|(?:please|can|may|should) (?:use|take)|^use |instead|alternativ|alternatyw|(?:nutzen|benutzen) sie/iu;

/** What Polish operators call any replacement bus. It is the remedy, not a line in trouble. */
export const REPLACEMENT = 'Z';

/** Stands before the colon in a title that only lists lines. */
export const LIST_LABEL = /komunikac|utrudnie|zmian|lini|line|route|disruption|störung|hatlar/iu;
