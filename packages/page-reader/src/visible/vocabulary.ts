import { anyOf } from '../offer/availability.ts';

/** Matches whole words in an element's class, id or test hook. */
const named = (...lines: string[]) =>
  new RegExp(`(?<![a-z])(?:${lines.join('|').replaceAll('-', '[-_]*')})(?![a-z])`);

/** What authors call the parts of a page. */
export const NAMED = {
  otherProducts: named(
    'related|recommend(?:ed|ations?|er)?|recos?|similar|up-sells?|cross-sell(?:s|ing)?|xsell|also-(?:bought|like|viewed)|recently|last-(?:viewed|seen)',
    'accessor(?:y|ies)|bought-together|fbt|sims|sponsored|complementary|best-sellers?|suggest(?:ed|ions?)|alternatives?|comparison|add-ons?',
    '(?:other|more)-(?:sellers?|offers|products)|more-buying-choices|you-may|bundles?|benzer|ilgili|onerilen|polecane|podobne|zubehoer|relacionados|correlati|similaires',
  ),
  surroundings: named(
    'mini-(?:cart|basket|bag)|cart-(?:drawer|dropdown|preview|total|summary)|(?:header|side|block|top)-(?:cart|basket)|site-(?:header|footer)',
    'mega-menu|navbar|main-(?:menu|nav)|announcement|top-bar|newsletter|cookies?|facets?|filters?|refinements?|breadcrumbs?|products?-nav|nav-products?|prev-next|next-prev',
  ),
  overlay: named('modal|popup|popover|tooltip|drawer|dialog|flyout|lightbox'),
  hidden:
    /(?<!\S)(?:(?:(?:is|js|u|uk|ng|aok|a|w|cm)-)?(?:hidden|hide)|(?:d-)?none|no-?display|display[-_]?[nN]one|[iu]nvisible|w-condition-invisible)(?!\S)/,
  price:
    /price|prc|preis|prix|pre[cz]o|precio|prezzo|prijs|pris|cena|fiyat|hinta|pret|cijena|money|amount|cost/,
  promoted: named(
    'current|now|final|sales?|special|new|actual|discounted|reduced|promo|dsc|indirimli|to-pay|(?:sale|final|deal|new|special|discount)-price',
  ),
  prominent: named('our|ourprice|main|offer|selling|gross|brutto|incl?|big|large|primary'),
  /** Utility classes for large type. */
  large: / (?:text-[2-6]?xl|fs-[1-3]|h[1-3]|display-\d) /,
  former: named(
    'old|was|compare|compare-at|strike|strike-?(?:through|out|d)|striked|struck|line-through|crossed|before|previous|prev|original|org|rrp|msrp|uvp|list-price|price-list',
    '(?:not?|non|un|without)-(?:discount(?:ed)?|sale)|former|retail|(?:market|suggested|cross)-price|barre|barred|tachado|antes|durchgestrichen|przekreslona|normal-price|price-standard|ancien|anterior|vecchio|oud|eski|piyasa(?:fiyati)?|stara|omnibus|lowest|srp|maxprice|pseudo|(?:old|was|list|strike|compare|streich|alt)(?:price|preis)|price(?:old|was)',
  ),
  notThePrice: named(
    'save|savings?|you-save|discount-(?:amount|value|badge)|shipping|delivery|postage|kargo|versand',
    'instal?lments?|monthly|financ(?:e|ing)|credit|leasing|taksit|raty?|parcel(?:a|as|amento|ado)|klarna|afterpay|affirm|points|bonus|rewards?|cashback',
    'warranty|insurance|protection|ecotax|eco-part|deposit|tier|subscription|subscribe|sns|trade-in|gift-wrap',
  ),
  perUnit: named('unit-price|price-unit|per-unit|price-per|ppu|grundpreis|minimal-price'),
  conditional: named(
    'wholesale|loyalty|members?|club|coupon|havale|(?:basket|app)-price|price-in-(?:basket|cart)|sepette',
  ),
  net: named(
    'exc?l?|excluding-(?:tax|vat)|(?:tax|vat)-excl?|netto|without-tax|(?:not?|ex|excl?)-(?:vat|tax|gst|btw)|price-(?:net|ht)|net-price|price-tax(?!-incl)|product-tax',
  ),
  soldOut: named('out-of-stock|sold-out|not-available|no-stock|unavailable|tukendi'),
  description: named('(?<!status[-_])description|reviews?|comments?|faq|questions?|tab-(?:content|pane)'),
  buyButton: named(
    '(?:btn-)?add-(?:to-?)?(?:cart|basket|bag)|add2(?:cart|basket)|buy-(?:now|button|btn)|(?:btn|button)-(?:buy|(?:in-)?cart)|to-(?:cart|basket)|sepete-ekle|(?:cart|basket)-submit',
  ),
  /** Buttons that are dressed like the buy button, or that themes leave live when it is not. */
  otherButton: named('wish-list|favou?rites?|compare|payment-button'),
  /** Where an order form is sent. */
  orderAction:
    /(?:cart|basket|sepet|koszyk|warenkorb|panier)\W?add|add\W?(?:to\W?)?(?:cart|basket|product)|paypal\.com/i,
  variantPicker: named(
    'swatch(?:es)?|sizes|colou?rs|(?:size|colou?r|variant|variation|option)-(?:select(?:or)?|picker|list|input|option|item|value|button|box)s?|product-(?:size|colou?r)|beden',
  ),
  branch: named('pick-up|click-(?:and-)?collect|in-store|store-(?:fulfill?ment|availability|locator|finder)'),
  pagination: named('pagination|pager|paging|paginator|load-more|sayfalama'),
  filters: named(
    'facets?|refinements?|(?:product|price|category|sidebar|collection)s?-filters?|filters?-(?:group|list|options?|item|panel)|layered-nav',
  ),
  details: named(
    'product-(?:description|specs|specifications?|tabs|attributes|gallery|media)|(?:urun|prod)-(?:detay|aciklama)',
  ),
  stockStatus:
    /stock|availab|stok|dostep|delivery-status|(?:projector|product)[-_]+status|lieferstatus|disponib/,
  /** Messages that themes ship for every product and show with CSS when they apply. */
  standby: named(
    'badges?|labels?|flags?|tags?|notif(?:y|ication)|alert|error|template|form|back-in-stock|price-unavailable',
  ),
  title: named('(?:product|item|prod|goods|page)-?(?:name|title)|title|name'),
  sku: named(
    'sku|product-(?:code|reference|ref|number)|(?:prd|item|stock|article|part)-(?:code|number|no)|order-number|reference|(?:urun|stok)-kodu',
  ),
};

const BRANCH =
  'stores?|branch|showroom|pick ?up|collect(?:ion)?|mağaza\\w*|sklep(?:ie|ach)|salon\\w*|filiale|markt|abholung|magasin|tienda|negozio|butik\\w*|магазин[а-я]*';

/** What shops write, folded: lower case without accents. */
export const SAID = {
  buy: anyOf(
    'add(?: item| selected)? to (?:my |shopping )?(?:cart|basket|bag|tote|trolley|order)|buy(?: it)? now|buy$|order now|purchase$|place (?:a )?bid|pre-?order',
    'sepete (?:ekle|at)|hemen al|satın al|do koszyka|kup teraz|kupuję|in den (?:warenkorb|einkaufswagen)|(?:jetzt |sofort-)?kaufen|zum warenkorb hinzufügen',
    "ajouter au (?:panier|sac)|acheter|j'achète|(?:añadir|agregar) (?:al carrito|al carro|a la cesta|a la bolsa)|comprar|aggiungi al carrello|acquista|compralo subito|adicionar (?:ao carrinho|ao cesto|ao saco|à sacola)",
    'in (?:mijn )?winkel(?:wagen|mand(?:je)?)|aan winkelwagen|bestellen|lägg (?:till )?i (?:varukorg|kundvagn)(?:en)?|köp|kjøp|køb|læg i (?:kurv|indkøbskurv)(?:en)?|legg (?:til )?i handlekurv(?:en)?|setja í körfu|ostoskoriin|lisää koriin|ostukorvi|į krepšelį',
    'do košíku|do košíka|koupit|kúpiť|kosár(?:ba|hoz)|adaug(?:ă|ați) în coș|cumpără|u košaricu|u korpu|kupi|в корзину|купить|купити|до кошика|[ву] кошик|в количка(?:та)?|у корпу|купи|στο καλάθι|הוסף לסל|הוספה לסל|הוסף לעגלה|(?:أضف|إضافة) (?:إلى السلة|للسلة)',
    '(?:pievienot|ielikt) groz\\w+|lisa korvi|v košarico|pridať do košíka|(?:masukkan|ke) keranjang|ใส่ตะกร้า|ลงในตะกร้า|افزودن به سبد|tilføj til kurv|in den korb|ajouter à mon panier|toevoegen aan|заказать|바로 ?구매|直接購買|放入購物車|カートへ|かごに(?:入れる|追加)',
    'カートに入れる|カートに追加|(?:加入|添加到)购物车|카트에 추가|加入購物車|立即購買|立即购买|장바구니|구매하기|thêm vào giỏ|mua ngay|beli sekarang',
  ),
  aboutBuying: anyOf(
    'where|how|why|wo|wie|où|comment|d[óo]nde|c[óo]mo|onde|dove|come|gdzie|jak|nasıl|как|где|як',
  ),
  /** The label of a status, which may follow in the same text or the next. */
  stockLabel: new RegExp(
    `^${
      anyOf(
        'availability|available|(?:current |in )?stock(?: status| level)?|quantity available|stok(?: durumu| adedi| miktarı)?|dostępność|stan magazynowy|verfügbarkeit|lagerbestand',
        'disponibilit[éà]|disponibilidade?|disponibilitate|beschikbaarheid|voorraad|lagerstatus|dostupnost|наличие|наявність|наличност|在庫(?:数|状況)?|庫存|재고',
      ).source
    } ?[:：]? ?`,
  ),
  /** After that label, or in a box that is named for stock. */
  none: /^(?:0|no|none|brak|yok|nein|non|нет|отсутствует|なし|×)(?: (?:szt|adet|шт|pcs|units?)\.?)?$/,
  /** A whole text that says so without the usual words. */
  noneLeft:
    /^(?:status: ?)?(?:sold|ended|beendet|slut(?: online)?|rupture|habis|otsas|vendu|vendido|venduto|verkauft|verkocht|satildi|terminato|продано|відсутніи)!?$|^(?:0|none|zero) (?:\w+ )?(?:in stock|available|left)$/,
  /** Parts of the phrases for sold out that are said of services, ratings and pictures too. */
  ofAnything: /availab|discontinued|for sale|disponi|verfug|dost[eu]pn|beschikbaar|mevcut|доступ/,
  ofProduct: anyOf(
    'items?|produ[ck]t\\w*|produ[it]\\w+|produs\\w*|prodotto|arti[ck]\\w+|ürün|towar|zboží|товар|title|book|model|lot|listing|ad|offer|oferta|offre|deal',
    'sorry|currently|temporarily|now|online|purchase|order|stock?|(?:momenta|tempora|actu[ae]l|attual|aktu[ae]l)\\w+|moment\\w*|derzeit|zur ?zeit|leider|ligne|chwilowo|obecnie|tijdelijk|trenutno|şu anda|временно|сейчас',
  ),
  branch: anyOf(BRANCH),
  /** A status about branches, delivery or one size is not about the product, and neither is a condition or a question. */
  notOfProduct: anyOf(
    BRANCH,
    'if|when|before|until|never|show|hide|last few|wenn|falls|si|jeśli|если|almost|nearly|fast|bientôt|presque|casi|quasi|bijna|.*\\?.*|(?<!stock for (?:home )?)delivery|shipping|livraison|envío|versand|dostawa|доставка',
    'sizes?|colou?rs?|variant|combination|options?|beden|rozmiar|größe|grösse|taille|talla|taglia|tamanho|maat|размер|gift|coupons?|payment|paypal|.*(?:為止|为止|即止|間近|次第|임박).*',
    '(?:un)?available (?:in|to|with|on|outside|for(?! (?:purchase|sale|order|online)))(?! (?:stock|order|buy|purchase|our|this (?:site|web)))',
  ),
  notifyMe: anyOf(
    '(?:(?:notify|email|e-mail|alert|tell|text|remind) me|notify|let me know|get notified) (?:when|if|once)(?!.*price)|notify me$|(?:back in |re)stock (?:alert|notification)|(?:join|on) the wait(?:ing)? ?list|gelince haber ver|stoğa (?:gelince|girince)|stok(?:ta olunca|lara girince| alarmı)|geldiğinde haber ver|(?:powiadom|poinformuj)(?: mnie)?,? (?:o dostępności|(?:gdy|kiedy) .*dostępny)|bei verfügbarkeit benachrichtigen|benachrichtigen,? (?:sobald|wenn)|сообщить о поступлении',
    "(?:pré|a)venez-moi|me prévenir|m'alerter|avísame|avvisami|avise-me|houd mij op de hoogte|bevaka|hlídat dostupnost|(?:уведомить|узнать) о (?:поступлении|наличии)|повідомити про наявність|入荷(?:お知らせ|通知)|貨到通知|到货通知|재입고 ?알림",
  ),
  otherProducts: anyOf(
    '(?:related|similar|recommended|sponsored|other) (?:products|items)|you (?:may|might) also|customers (?:also|who)|frequently bought|recently viewed|consider (?:this|these)|pairs? well|complete the look',
    'benzer ürünler|ilgili ürünler|önerilen ürünler|podobne produkty|produkty (?:podobne|powiązane)|polecane produkty|zobacz (?:także|również)|ähnliche (?:produkte|artikel)|kunden kauften|auch gefallen',
    '(?:produits|articles) (?:similaires|associés|complémentaires)|vous aimerez|ont (?:également|aussi)|(?:productos|artículos) (?:relacionados|similares)|también te|te puede interesar',
    'prodotti (?:correlati|simili)|potrebbe(?:ro)? (?:anche )?(?:interessar|piacer)\\w+|produtos (?:relacionados|similares|semelhantes)|quem (?:viu|comprou)|veja também|(?:gerelateerde|vergelijkbare) producten',
    '(?:relaterade|liknande|relaterede|lignende) produkter|(?:související|podobné) (?:produkty|zboží)|produse similare|hasonló termékek|(?:похожие|сопутствующие) товары|с этим товаром|схожі товари|関連商品|相關商品|相关商品|관련 ?상품',
    '(?:related|similar) (?:ads|listings)|more (?:from|like) this|(?:other|more) (?:sellers?|buying)|diğer satıcılar|inni sprzedawcy|andere verkäufer|autres vendeurs|otros vendedores|altri venditori',
  ),
  /** Before an amount: it is the price of an earlier day. */
  former: anyOf(
    'was|reg|^de(?=:)|rrp|msrp|srp|list price|list|retail(?: price)?|compare at|compared? to|orig(?:inal(?:ly)?)?(?: price)?|old price|previous(?:ly| price)|valued? at|typical price|m\\.r\\.p',
    'eski fiyatı?|piyasa fiyatı|liste fiyatı|en düşük fiyat|najniższa cena.*|cena (?:katalogowa|regularna|sugerowana|przed obniżką)|statt|uvp|vorher|ehemaliger preis|niedrigster preis.*|lowest price.*',
    'au lieu de|prix (?:conseillé|initial|public)|antes|pvp|prezzo (?:di listino|consigliato)|anziché|adviesprijs|běžná cena|původní cena|старая цена|原價|原价|定価|정가',
    '(?:suggested|recommended) price|preisempfehlung.*|tavsiye edilen.*|prix (?:barré|de référence)|ancien prix|precio (?:normal|anterior|de lista|habitual)|preço (?:anterior|original)|pvpr|invece di|^van|normale prijs|(?:ord|vejl|veil)\\.? ?pris|ordinarie pris|førpris|normalpris|tidigare pris',
    'bisher|alter preis|preț vechi|prp|eredeti ár|(?:stara|redovna) ci?j?ena|tavahind|стара (?:ціна|цена)|מחיר (?:קודם|מחירון)|במקום|通常価格|参考価格|希望小売価格|市場價|市场价|建議售價|소비자가|giá (?:gốc|niêm yết)|mrp',
  ),
  /** The whole text after such an amount. */
  afterFormer: /^\W*(?:rrp|msrp|srp|uvp|pvpr?|list price|retail)[ )*]*$/,
  /** Before an amount: it is a saving, a fee, a threshold or an instalment. */
  notThePrice: anyOf(
    'sav(?:e|ings?)(?: up to)?|over|above|under|spend|up to|orders? of|payments? of|instal?lments? of|or|shipping|delivery|postage|deposit|fee|worth|earn|get|subtotal|approx(?:imately)?|circa|environ|aproximadamente|(?:used|refurbished|pre-owned|open box)(?: from| for)?|financ\\w+(?: desde| from)?|estimate',
    '\\d+ ?[x×](?: de| of| sem juros de)?|\\d+ rat[ya]?(?: po)?|rata(?: od)?|taksit(?:le)?|aylık|kazancınız|kazanç|kargo(?: ücreti)?',
    'oszczędzasz|taniej o|(?:darmowa )?(?:dostawa|wysyłka)(?: od)?|sie sparen|du sparst|ersparnis|versand(?:kosten)?(?:frei)?(?: ab)?|pfand|zzgl|monatlich(?: ab)?|mtl',
    'économisez|livraison.*|dont|ahorras?|envío.*|risparmi[ao]?|spedizione.*|economize|frete.*|portes.*|poupe|ušetříte|экономия|доставка',
    'économie|ahorro|sconto|desconto|descuento|korting|(?:je )?bespaart?|verzend(?:ing|kosten)|(?:du )?spar(?:ar|er)?|fra[gk]t|doprava|poštovné|ušteda|dostava|economisești|скидка|выгода|знижка|משלוח|חיסכון|送料|運費|运费|배송비|적립금?',
    'buy for|\\d+ for|cuotas(?: sin interés)? de|rate da|\\d+ fois(?: sans frais)?|\\d+ (?:months|payments) (?:of|at)|emi(?: starts)?(?: at| from)?|в (?:кредит|рассрочку)(?: от)?',
  ),
  /** Before an amount, however the two are boxed: it is the price of a larger quantity. */
  quantityBreak: /^(?:buy (?!1\b)\d+(?: or more)?(?: for)?|\d+ ?(?:\+|or more)(?: for)?)$/,
  /** Before an amount: it is for some shoppers only. */
  conditional: anyOf(
    "(?:members?'?|club(?:card)?|loyalty|app|vip|wholesale|trade)(?: only)? price|members?|with (?:card|coupon|code).*|in (?:cart|basket)|at checkout",
    'sepette(?: .*indirim\\w*)?|sepet fiyatı|(?:havale|eft)(?: ?/ ?eft)?(?: ile| fiyatı| indirimli)*|üyelere(?: özel)?(?: fiyat)?|üye fiyatı|(?:premium|plus)\\S* (?:ile|özel)',
    'z kodem.*|z aplikacją|w aplikacji|z kartą.*|dla klubowiczów|cena klubowa|mitglieder(?:preis)?|mit (?:gutschein|code|kundenkarte).*|im warenkorb|prix (?:adhérent|membre)|по карте|опт(?:овая цена)?',
  ),
  afterConditional: anyOf(
    'for members|members? price$|with (?:\\w+ ){0,3}(?:card|coupon|code)|in (?:cart|basket)$|z kodem|z aplikacją|dla klubowiczów|für mitglieder|mit (?:gutschein|code)|(?:à vista )?no (?:pix|boleto)',
  ),
  /** On either side of an amount: it is without tax. */
  net: anyOf(
    'ex(?:cl?|cluding)?\\.? ?(?:vat|tax|gst|btw|moms|mwst)|(?:tax|vat) excl(?:uded|usive)?|\\+ ?(?:% ?\\d+ |\\d+ ?% ?)?(?:vat|kdv|iva)|kdv hariç|netto|zzgl\\.? (?:\\d+ ?% )?(?:mwst|ust)|ht|bez (?:dph|vat)|sin iva|iva esclusa',
    'e(?:ks|xk|sc)l?\\.? (?:moms|mva|mwst|iva)|(?:ohne|without|before) (?:mwst|vat|tax)|plus (?:vat|gst)|hors taxes?|htva|(?:sem|s/|más) ?iva|iva no incluido|fără tva|br?ez (?:pdv|ddv|pvn)|be pvm|km-ta|vergiler hariç|nettó|\\+ ?(?:áfa|gst|tva)|alv\\.? 0|без (?:ндс|пдв|ддс)|χωρίς φπα|税抜き?|税別|未稅',
  ),
  /** After an amount: the rate of tax to add, with its percent sign on either side. */
  taxToAdd: /^\W*?(?:\+|zzgl\.?|plus) ?(?:(?:kdv|vat) ?\(?)?(?:% ?(\d\d?)|(\d\d?) ?%)/,
  delivery: anyOf(
    'shipping|delivery|postage|kargo\\w*|teslimat|dostaw[ay]|wysyłka|kurier|versand\\w*|lieferung|livraison|envío|entrega|frete|spedizione|consegna|verzend\\w+|bezorg\\w+|livrare|frakt|доставка|送料',
  ),
  /** On either side of an amount: it is with tax. */
  gross: anyOf(
    'in[ck](?:l|luding)?\\.? ?(?:\\d+ ?% )?(?:vat|tax|gst|btw|moms|mva|mwst)|(?:tax|vat) incl(?:uded|usive)?|kdv dahil|kdv\\W?li|mit (?:mwst|ust)|brutto|ttc|s dph|z vat|(?:con|com) iva|iva inclu\\w+|cu tva|с ндс|税込み?|含稅',
  ),
  /** After an amount: it is a saving, a fee or a threshold. */
  afterNotThePrice: anyOf(
    'off|discount|cashback|(?:\\w+ ){0,2}(?:credit|savings|gift card|voucher)$|or more|and (?:up|over|above)',
    '(?!.*(?:free|frei|bedava|ücretsiz|inclu|dahil|calculated))(?:shipping|delivery|postage|kargo|versand\\w*)',
    "(?:ve )?üzeri|indirim|taksit(?:le)?$|taniej|gespart|rabatt|pfand|d'achat|de (?:desconto|descuento|remise|réduction)|sem juros",
  ),
  /** Before an amount: words that leave it the price. */
  harmless: anyOf('from|ab|od|dès|à partir de|desde|da|vanaf|alk(?:aen)?|fra|från|от|\\d+ ?%.*|% ?\\d+.*'),
  /** Before an amount: it is the price only of a page that has no other. */
  secondary: anyOf('as low as|starting (?:price|bid)|unit price|birim fiyatı?|grundpreis|cena jednostkowa'),
  total: anyOf('total|cart|basket|\\d+ items?'),
  /** After an amount: it is the price of a month or a measure. */
  perUnit: new RegExp(
    `^\\W{0,3}?(?:${[
      '(?:/|per |pro |par |por |za |a )\\s?(?:\\d+[.,]?\\d* ?)?(?:mo|month|mth|wk|week|day|ay|mies|m-c|monat|mois|mes|kg|kilo(?:gramm?)?|g|gr|l|lt|lit(?:er|re)|ml|oz|fl|ounce|lb|count|100|serving|portion|meal|dose|wash)',
      "monthly$|miesiecznie|monatlich|mtl|x ?\\d+|'?[dt][ae]n baslayan taksit\\w*",
    ].join('|')})(?![a-z])`,
  ),
  /** Before an amount: it is the price that holds now. */
  promoted: anyOf(
    'now|sale|with deal|(?:sales?|special|our|your|offer|deal|current) price|indirimli(?: fiyatı?)?|cena promocyjna|teraz|jetzt|sonderpreis|aktionspreis|prix (?:soldé|promo)|^por|ahora|current (?:price is|bid)|^nu|^voor|akční cena|precio (?:oferta|internet)|prezzo (?:speciale|scontato)|特價|特价|促銷價|優惠價|할인가|할인판매가',
  ),
  oneTime: anyOf(
    'one[- ]?time(?: purchase| order| only)?|buy once|einmal(?:iger )?kauf|achat unique|compra única',
  ),
  priceLabel: anyOf(
    'price(?: is)?|now|only|fiyatı?|pret|ár|hinta|kaina|τιμή|стоимость|السعر|قیمت|ราคา|giá|harga|cena|preis|jetzt|nur|prix|precio|preço|prezzo|prijs|pris|cijena|hind|цена|ціна|מחיר|价格|價格|售價|特價|価格|판매가',
  ),
  listing: anyOf(
    'sort(?:ed)? by|sort:|\\d+ (?:results|products|items|styles|ürün|sonuç|produkt(?:y|ów|e)|artikel|ergebnisse|produits|articles|résultats|productos|prodotti|товар(?:а|ов))$',
    'showing (?:all )?\\d+|filter by|all filters|sırala(?:ma)?|stoktakiler|filtrele|filtruj|сортировать|sortuj|sortowanie|sortieren|sortierung|trier par|ordenar por|ordina per|sorteren|сортировка',
  ),
  failure: anyOf(
    '404|not found|access denied|just a moment|attention required|are you a (?:human|robot)|robot check|captcha|verify you are|pardon our interruption|service unavailable|under maintenance',
    'sayfa bulunamadı|nie znaleziono|nicht gefunden|introuvable|no encontrada',
  ),
};

const label = (...lines: string[]) => new RegExp(`^\\W{0,2}(?:${anyOf(...lines).source})`);

/** A label for an article number is one word of each kind, in either order. */
const ARTICLE =
  '(?:produ[ck]t\\w{0,2}|produit|produ[ts]o?|prodotto|item|arti[ck]\\w{2,4}|art|stock|stok|style|[ck]atalog\\w{0,3}|[ck]at|web|ad|listing|order|bestell|best|ürün|ilan|towaru|oferty|artykułu|vare|tuote|toote|preces|prekės|zboží|tovaru|proizvoda|товар[ау]|προϊόντος)';
const NUMBER =
  '(?:code|c[óo]d(?:igo|ice)?|kood|koodi|kod(?:u|s|as|e)?|number|nummer|numero?|n[or°º]|id|ref(?:erence|erencia)?|#|číslo|broj|šifra|код|κωδικός)';

/** The labels beside a product's codes, most trusted first within each field. */
export const LABELS = [
  [
    'gtin',
    label(
      '(?:kod |code |código )?(?:ean|gtin|upc|isbn)(?:[- ]?1[0234])?(?: code)?|barcode|barkod(?:u| no)?|kod kreskowy|штрихкод',
    ),
  ],
  [
    'mpn',
    label(
      'mpn|(?:manufacturer|mfr|mfg)\\.? ?(?:part|code|#)(?: number| no)?|kod producenta|üretici kodu|herstellernummer|hersteller-?artikelnummer',
    ),
  ],
  ['brand', label('brand|marka|marke|hersteller|producent|marque|marca|merk|бренд')],
  [
    'sku',
    label(
      `${ARTICLE}[.-]* ?${NUMBER}|(?!no )${NUMBER}\\.? ?(?:d'|d[eo]l? |dell')?${ARTICLE}`,
      'sku(?: code| number| id)?|asin|ebay item number|ref(?:erence|erencia|\\.?ª)?(?: number| no)?|code|kod|c[óo]d(?:igo|ice)?|indeks|symbol|cikkszám|šifra|objednací číslo',
      'артикул|арт|код|κωδικός|κωδ|מק["״]ט|קוד מוצר|商品番号|商品コード|品番|品號|貨號|货号|商品编号|商品編號|상품번호|상품코드|mã (?:sản phẩm|sp|hàng)|รหัสสินค้า|kode produk|رمز المنتج|کد (?:کالا|محصول)',
    ),
  ],
  ['model', label('item|id|(?:model|part)(?: number| no| ?#)?|modell?o?|modèle|модель|型番|型號|型号')],
] as const;
