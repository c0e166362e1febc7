import type { PushText } from '@mannerly/alerts';
import { LANGUAGES, type Language } from '@mannerly/text';
import type { ShownOffer } from './shown-offers.ts';

interface Wording {
  drop: (store: string, price: string, previous: string) => string;
  back: (store: string, price: string) => string;
  conditions: Record<string, string>;
}

const WORDING: Record<Language, Wording> = {
  en: {
    drop: (store, price, previous) => `Now ${price} at ${store}, down from ${previous}.`,
    back: (store, price) => `Back in stock: ${price} at ${store}.`,
    conditions: { used: 'used', refurbished: 'refurbished' },
  },
  pl: {
    drop: (store, price, previous) => `Teraz ${price} w sklepie ${store}, wcześniej ${previous}.`,
    back: (store, price) => `Znów w sprzedaży: ${price} w sklepie ${store}.`,
    conditions: { used: 'używany', refurbished: 'odnowiony' },
  },
  tr: {
    drop: (store, price, previous) => `${store} mağazasında şimdi ${price}, önceki fiyat ${previous}.`,
    back: (store, price) => `Yeniden stokta: ${store} mağazasında ${price}.`,
    conditions: { used: 'ikinci el', refurbished: 'yenilenmiş' },
  },
};

/** A format is slow to make, and one catalog can bring thousands of alerts. */
const formats = new Map<string, Intl.NumberFormat>();

function moneyIn(language: Language, currency: string): Intl.NumberFormat {
  const key = `${language} ${currency}`;
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat(language, { style: 'currency', currency }));

  return formats.get(key)!;
}

/** The push for a drop from `previousPrice` or, without one, for a return to stock. */
export function alertText(offer: ShownOffer, previousPrice: string | null): PushText {
  const { name, url, store, licence } = offer;

  function textIn(language: Language) {
    const { drop, back, conditions } = WORDING[language];
    const money = (amount: string | null) => moneyIn(language, offer.currency!).format(Number(amount));
    const condition = conditions[offer.condition ?? 'new'];
    const price = condition ? `${money(offer.price)} (${condition})` : money(offer.price);

    return {
      title: name,
      body: previousPrice ? drop(store, price, money(previousPrice)) : back(store, price),
    };
  }

  const inLanguage = Object.fromEntries(LANGUAGES.map((language) => [language, textIn(language)]));

  return { ...inLanguage.en!, inLanguage, url, source: store, licence };
}
