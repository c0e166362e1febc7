// Nouns that say what a product is, folded. `last` holds the languages that end a name with that noun (English, Turkish
// and German), and `first` those that begin with it (Polish). The parts are an open class, so `parts.ts` also knows
// one by where an unknown noun stands.

export interface Nouns {
  last: string;
  first: string;
}

/** Whole things, for which parts and accessories are sold. */
export const MACHINES: Nouns = {
  last: `machine maker tv television hdtv washer dryer dishwasher refrigerator fridge freezer oven microwave
    cooker cooktop stove hood grill fryer airfryer toaster kettle blender mixer juicer processor vacuum cleaner
    purifier humidifier dehumidifier conditioner boiler iron shaver trimmer epilator toothbrush laptop notebook
    computer tablet phone smartphone console printer scanner copier projector monitor router modem camera
    camcorder drone receiver amplifier soundbar turntable radio player recorder headphones headphone headset earphones
    earbud earbuds watch smartwatch drill driver saw chainsaw grinder sander mower generator compressor treadmill scooter bike
    bicycle stroller piano guitar violin
    makinesi makina makinasi makine cihazi aleti robotu televizyon buzdolabi dondurucu firin ocak davlumbaz aspirator
    fritoz supurge supurgesi utu mikser blenderi cayci isitici isiticisi sebili klima kombi sofben termosifon vantilator
    temizleyici bilgisayar bilgisayari telefon telefonu konsol konsolu yazici tarayici projeksiyon monitoru kamera
    kamerasi kulaklik kulakligi saat saati amfi amfisi pikap matkap testere vidalama taslama jenerator kompresor
    bisiklet arabasi piyano org gitar keman
    maschine waschmaschine spulmaschine geschirrspuler trockner warmepumpentrockner kuhlschrank gefrierschrank backofen
    herd mikrowelle kaffeemaschine kaffeevollautomat kuchenmaschine wasserkocher fritteuse staubsauger saugroboter
    bugeleisen rasierer zahnburste fernseher drucker beamer handy kopfhorer uhr bohrmaschine bohrhammer akkuschrauber
    rasenmaher mahroboter nahmaschine fahrrad`,
  first: `urzadzenie maszyna maszynka robot telewizor pralka suszarka pralkosuszarka zmywarka lodowka zamrazarka
    piekarnik kuchenka mikrofalowka okap frytkownica toster opiekacz czajnik ekspres sokowirowka wyciskarka
    odkurzacz myjka oczyszczacz nawilzacz osuszacz klimatyzator kociol zelazko golarka depilator prostownica lokowka
    szczoteczka komputer smartfon konsola drukarka skaner projektor aparat dron amplituner wzmacniacz gramofon
    odtwarzacz sluchawki zegarek wiertarka wkretarka wiertarkowkretarka szlifierka pilarka pila kosiarka agregat
    sprezarka bieznia hulajnoga rower wozek pianino gitara skrzypce`,
};

/** Sold both as products of their own and as parts of a machine. */
export const UNITS_OR_PARTS: Record<string, Nouns> = {
  keyboard: { last: 'keyboard klavye klavyesi tastatur', first: 'klawiatura' },
  mouse: { last: 'mouse fare maus', first: 'mysz myszka' },
  speaker: {
    last: 'speaker speakers loudspeaker subwoofer hoparlor hoparloru lautsprecher',
    first: 'glosnik glosniki',
  },
  microphone: { last: 'microphone mic mikrofon mikrofonu', first: '' },
  lens: { last: 'lens lensi objektif objektiv', first: 'obiektyw' },
  pump: { last: 'pump pompa pompasi pumpe', first: 'pompka' },
  fan: { last: 'fan fani lufter', first: 'wentylator' },
  lamp: { last: 'lamp bulb lamba lambasi ampul ampulu lampe', first: 'lampa zarowka' },
  heater: { last: 'heater rezistans rezistansi heizung', first: 'grzalka' },
  antenna: { last: 'antenna anten anteni antenne', first: 'antena' },
};

/** Sold for a machine, under that machine's name and model number. Words in one entry may name the same thing. */
export const PARTS: Record<string, Nouns> = {
  case: {
    last: `case cases cover covers sleeve skin bag bags pouch holster shell lid housing kilif kilifi kapak kapagi canta
      cantasi kasasi ortusu torbasi hulle tasche deckel beutel`,
    first: 'etui pokrowiec obudowa futeral torba pokrywa pokrywka klapka oslona worki worek',
  },
  protector: {
    last: 'protector protectors koruyucu koruyucusu jelatin cami schutzfolie panzerglas',
    first: 'folia szklo szyba szybka',
  },
  strap: { last: 'strap belt kordon kordonu kayis kayisi armband riemen', first: 'pasek' },
  power: {
    last: 'charger adapter adaptor supply cord cable cables adaptoru kablo kablosu kaynagi ladegerat netzteil kabel',
    first: 'ladowarka zasilacz przewod',
  },
  battery: { last: 'battery batteries batarya bataryasi pili akusu akku', first: 'bateria akumulator' },
  filter: { last: 'filter filters filtre filtresi suzgec suzgeci sieb', first: 'filtr filtry sitko' },
  pads: {
    last: 'earpads pad pads cushion cushions pedi sungeri yastigi polster',
    first: 'nauszniki gabki nakladki',
  },
  mount: {
    last: 'mount bracket stand holder dock cradle tripod aparati ayagi standi sehpasi askisi tutucu halterung stander',
    first: 'uchwyt stojak podstawa podstawka wieszak statyw',
  },
  remote: { last: 'remote kumanda kumandasi fernbedienung', first: 'pilot' },
  board: {
    last: 'board mainboard motherboard pcb module anakart anakarti karti bordu modulu platine',
    first: 'modul sterownik programator',
  },
  screen: { last: 'digitizer ekrani paneli', first: 'matryca wyswietlacz' },
  motor: { last: 'motor motoru rotor armature', first: 'silnik wirnik' },
  seal: { last: 'seal gasket conta contasi lastigi dichtung', first: 'uszczelka fartuch' },
  hose: { last: 'hose nozzle hortum hortumu boru borusu schlauch duse', first: 'waz rura dysza ssawka' },
  brush: {
    last: 'brush brushes firca fircasi basligi burste',
    first: 'szczotka szczotki koncowka koncowki glowica',
  },
  blade: { last: 'blade blades bicak bicagi messer', first: 'noz ostrze' },
  container: {
    last: 'basket tray tank jar carafe bowl drawer shelf sepet sepeti tepsi tepsisi hazne haznesi deposu rafi cekmecesi korb behalter',
    first: 'kosz koszyk pojemnik zbiornik dzbanek misa szuflada polka',
  },
  fitting: {
    last: `handle knob hinge latch valve sensor thermostat bearing gear wheel kolu dugmesi mentese mentesesi kilidi
      vana valfi sensoru termostat rulman dislisi tekerlegi soketi griff ventil`,
    first: 'raczka pokretlo zawias zamek blokada zawor czujnik lozysko kolo kolko przelacznik',
  },
  refill: {
    last: 'toner cartridge cartridges refill kartus kartusu murekkebi patrone',
    first: 'tusz wklad beben',
  },
  part: { last: 'assembly parts unitesi grubu parcasi ersatzteil', first: 'czesc czesci' },
};

/** A title with one of these is of something made for the product that it names. */
export const MADE_FOR =
  /\b(?:uyumlu|yedek|muadil|zamiennik|pasuje|ersatz|kompatibel|passend)\b|^(?:replacement|compatible)\b/;

/** A shop's category of things that are sold for other things. */
export const PARTS_CATEGORY =
  /\b(?:accessor|spare|parts\b|aksesuar|yedek|parca|akcesori|czesci|zubehor|ersatzteil)/;
