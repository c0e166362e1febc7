import type { Availability, Offer } from './offer.ts';

/** Lower case without accents, so that word lists need one spelling. */
export function foldWords(text: string): string {
  const lower = text.toLowerCase();
  if (!/[\xc0-\u052f\u1e00-\u1fff’]/.test(lower)) return lower;

  return lower
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ı', 'i')
    .replaceAll('ł', 'l')
    .replaceAll('’', "'")
    .normalize('NFC');
}

export const anyOf = (...lines: string[]) =>
  new RegExp(`(?<![a-zа-я])(?:${foldWords(lines.join('|'))})(?![a-zа-я])`);

/** Phrases that say a thing cannot be bought now, a line per language or group. They match folded text. */
export const SOLD_OUT_WORDS = anyOf(
  'out[ _-]?of[ _-]?stock|sold[ _-]?out|unavailable|not[ _]?(?:currently )?available|no longer (?:available|offered)|not currently stocked|not[ _]?in[ _]?stock|no stock|discontinued',
  '(?:listing|auction|sale|offer|bidding|deal|ad) (?:has |was |is )?(?:ended|expired|closed)|(?:item|product|lot) (?:has been|has|is|was) sold(?=[.!]|$)|no longer (?:for sale|sold|stocked|in stock|carry)|not for sale|temporarily out|awaiting stock|out of print|no longer (?:made|manufactured|produced)|(?:ad|listing) has been removed|lot closed',
  // A denial, then words for being in stock.
  '(?:not|no longer|no hay|ya no|nicht|non|não|nie|niet|ikke|inte|не)(?: [^ .,]+){0,4}? (?:(?:in|en|em) (?:stock|estoque|magazzino)|auf lager|w magazynie|na stanie|op voorraad|på lager|i lager|в наличии)',
  'stoklar\\w* (?:kalma|bulunma|mevcut değil)\\w*|mevcut değil|satılmamaktadır|satışı (?:yok|durdurul)\\w*|nicht (?:mehr )?zur verfügung|ya no (?:está|se encuentra) disponible|no se encuentra disponible|お取り扱いできません|在庫がありません',
  'angebot (?:wurde|ist) .{0,20}beendet|(?:vente|annonce) (?:est|a été) terminée|inserzione è (?:scaduta|terminata|stata chiusa)|(?:anuncio|publicación) (?:ha )?(?:finalizad[oa]|pausada)|anúncio (?:pausado|finalizado)|oferta zakończona',
  'tükendi|tükenmiştir|stokta yok|stok yok|stoklar(?:ımız)?da yok|stok dışı|stokta bulunm[au]\\w+|stok(?:ta)? kalmadı|satışta değil|satışa kapalı|temin edilemiyor|temin edilememektedir',
  'niedostępn[yae]|brak w magazynie|brak na stanie|brak towaru|brak produktu|brak w sprzedaży|brak na magazynie|chwilowy brak|wyprzedan[yaeo]|wycofany|nie jest dostępny',
  'ausverkauft|vergriffen|nicht (?:mehr )?(?:verfügbar|lieferbar|vorrätig|erhältlich|auf lager)',
  'épuisée?|rupture de stock|en rupture|indisponible|plus disponible|non disponible|agotad[oa]|sin (?:stock|existencias|unidades|disponibilidad)|esgotat|exhaurit|victime de son succès|no disponible|fuera de stock',
  "hors stock|n'est (?:pas|plus) (?:disponible|en stock|en vente)|(?:pas|plus) (?:en|de) stock|no está disponible|no hay (?:stock|existencias)|descatalogado|non (?:è )?(?:più |al momento )?disponibile|fuori (?:catalogo|produzione)|sem stock|não (?:está )?disponível|nu (?:este|mai este) (?:în stoc|disponibil)",
  'esaurit[oa]|non disponibile|esgotad[oa]|indisponível|(?:fora|ruptura) de (?:estoque|stock)|sem estoque|epuizat|lipsă (?:din )?stoc|indisponibil',
  'uitverkocht|niet (?:meer )?(?:op voorraad|leverbaar|beschikbaar|verkrijgbaar)|slutsåld|slut i lager|ej (?:i lager|tillgänglig)|tomt på lager|ekki til á lager|udsolgt|utsolgt|ikke på lager|loppuunmyyty|ei varastossa|(?:on|varasto|tuote) loppu|loppu varastosta|uppselt',
  'tillfälligt slut|slut på lager|finns inte i lager|utgått|udgået|ikke tilgjengelig|ei saatavilla|tilapäisesti loppu|nie je (?:skladom|na sklade)|není (?:k dispozici|dostupné)|prodej (?:skončil|ukončen)|nem (?:elérhető|rendelhető|kapható)|laost otsas|(?:pole|ei ole) laos|nėra (?:sandėlyje|prekyboje)|prekės nėra|sandėlyje nebėra',
  'vyprod[aá]n[oéý]|vypredan[éý]|není skladem|nedostupn[éýo]|elfogyott|készlethiány|nincs (?:raktáron|készleten)',
  'нет в наличии|нет на складе|распродан[оа]?|немає в наявності|изчерпан[оа]?|не е в наличност|товар закончился|нет в продаже|снят с (?:продажи|производства)|недоступен|нет в наличие|отсутствует на складе|(?:товар|временно) отсутствует|закінчився|розпродано|товар відсутній|няма (?:в )?наличност|(?:није|нема) на залиха(?:ма)?|не е наличен|не в наличии|немає на складі|εξαντλήθηκε|εξαντλημένο|(?:μη|δεν είναι) διαθέσιμο|εκτός αποθέματος|χωρίς απόθεμα',
  'ra[sz]proda[nt]o|nije dostupn[oa]|nema na (?:zalihi|stanju|lageru)|ni (?:več )?na (?:zalogi|voljo)|(?:läbi|välja) müüdud|izpārdots|pole (?:hetkel )?saadaval|išparduota|neturime|nav (?:pieejams|noliktavā)|אזל (?:מה|ה|ב)?מלאי|המלאי אזל|(?:אינו|לא) במלאי|חסר במלאי|غير (?:متوفر|متاح)|نف[دذ]ت الكمية|نفد من المخزون|ناموجود|اتمام موجودی|موجود نمی باشد',
  '在庫切れ|在庫なし|売り?切れ|完売|販売を?終了|品切れ|欠品中|(?:일시)?품절|매진|補貨中|已售完|판매종료|缺货|缺貨|无货|售罄|售完|已下架|無庫存|재고 ?없음',
  'hết hàng|đã bán hết|ngừng kinh doanh|stok (?:habis|kosong)|habis terjual|terjual habis|kehabisan stok|สินค้าหมด|ขายหมดแล้ว|หมดสต็อก|बिक गया',
);

export const PREORDER_WORDS = anyOf(
  'pre[ _-]?order|pre[ _-]?sale|back[ _-]?order(?:ed)?|ön sipariş|przedsprzedaż|vorbestell(?:en|bar|ung)|précommande|preventa|preordine|предзаказ',
);

export const IN_STOCK_WORDS = anyOf(
  'in[ _-]?stock|available|limited[ _]?availability|online[ _]?only|in[ _]?store[ _]?only|made[ _]?to[ _]?order|low[ _]?stock',
  'stokta|stok var|mevcut|dostępn[yae]|w magazynie|na stanie|auf lager|lieferbar|verfügbar|vorrätig',
  'en stock|disponible|disponibile|disponível|em estoque|in stoc|op voorraad|i lager|på lager|varastossa|skladem|raktáron|в наличии|в наявності',
);

/** Reads a schema.org value, a feed's value, a shop's own words, a yes or no, or a count in stock. */
export function parseAvailability(value: unknown): Availability {
  if (typeof value === 'boolean') return value ? 'in_stock' : 'out_of_stock';
  if (typeof value === 'number') return parseAvailability(value > 0);
  if (typeof value !== 'string') return 'unknown';

  const words = foldWords(value.slice(0, 200)).replace(/\s+/g, ' ').trim();
  if (/^-?\d+(?:[.,]\d+)?$/.test(words)) return parseAvailability(Number.parseFloat(words));
  if (SOLD_OUT_WORDS.test(words) || /^(?:false|no|oos|yok|hayir|brak|nie|nein)$/.test(words))
    return 'out_of_stock';
  if (PREORDER_WORDS.test(words)) return 'preorder';

  return IN_STOCK_WORDS.test(words) || /^(?:true|yes|var|evet|tak|ja)$/.test(words) ? 'in_stock' : 'unknown';
}

const CONDITIONS: [Offer['condition'], RegExp][] = [
  ['refurbished', anyOf('refurbished(?:condition)?|renewed|yenilenmiş|odnowion[yae]|generalüberholt')],
  ['used', anyOf('used(?:condition)?|damaged(?:condition)?|pre-?owned|ikinci el|używan[yae]|gebraucht')],
  ['new', anyOf('new(?:condition)?|yeni|sıfır|now[yae]|neu')],
];

export function parseCondition(value: unknown): Offer['condition'] {
  if (typeof value !== 'string') return null;

  const words = foldWords(value.slice(0, 200));
  return CONDITIONS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}
