import { parseShownPrice, currencyIn } from '../offer/index.ts';
import { type Thing, listOf } from '../source-offer.ts';
import { type Element, type Tree, attribute, closest, textOf, textsOf } from '../html/tree.ts';
import { joinPrice } from '../visible/price-text.ts';
import { propertyName } from './property-names.ts';

/** Microdata and RDFa differ only in what they call their attributes. */
const SYNTAXES = {
  microdata: { scope: 'itemscope', type: 'itemtype', property: 'itemprop' },
  rdfa: { scope: 'typeof', type: 'typeof', property: 'property' },
};

const PRICE = /^(?:price|lowPrice|highPrice)$/;
const ADDRESS = /^(?:url|image|availability|itemCondition|contentUrl|priceType)$/;
const MAX_VALUES = 500;

function valueOf(tree: Tree, element: Element, name: string): string | null {
  const stated = attribute(element, 'content') || attribute(element, 'value');
  if (stated) return stated;
  if (PRICE.test(name)) return parseShownPrice(joinPrice(textsOf(tree, element)));

  const address =
    ADDRESS.test(name) &&
    ['href', 'resource', 'data-src', 'src'].map((key) => attribute(element, key)).find(Boolean);
  return address || textOf(tree, element);
}

/** The page's top-level items in the shape of JSON-LD. Items for which `isAside` holds belong to other products. */
export function readItems(
  tree: Tree,
  syntax: keyof typeof SYNTAXES,
  isAside: (element: Element) => boolean,
): Thing[] {
  const { scope, type, property } = SYNTAXES[syntax];
  const scopes = new Map<Element, Thing>();
  const top: Thing[] = [];

  // Sloppy pages give a price and no scope.
  const loose: Thing = { '@type': 'Offer' };

  for (const element of tree.elements) {
    if (!element.marked) continue;

    const opensScope = (attribute(element, scope) ?? attribute(element, type)) !== undefined;
    const names = attribute(element, property);
    if (!opensScope && (!names || /^(?:og|product|fb|twitter):/.test(names))) continue;

    const item = opensScope
      ? (Object.assign(Object.create(null), { '@type': attribute(element, type) }) as Thing)
      : null;
    const ownerElement = element.parent && closest(element.parent, 60, (at) => scopes.has(at));
    const owner = ownerElement && scopes.get(ownerElement);

    if (item) scopes.set(element, item);
    if (isAside(element)) continue;
    if (item && (!names || !owner)) top.push(item);

    for (const written of names?.trim().split(/\s+/, 5) ?? []) {
      const name = propertyName(written);
      const target = owner ?? loose;
      if (/^(?:description|review|author|__proto__)/.test(name) || listOf(target[name]).length >= MAX_VALUES)
        continue;

      target[name] = [...listOf(target[name]), item ?? valueOf(tree, element, name)];
      if (name === 'price') target.shownCurrency ??= currencyIn(textOf(tree, element));
    }
  }

  return loose.price ? [...top, loose] : top;
}
