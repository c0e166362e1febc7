import { foldWords } from '../offer/availability.ts';
import { parseGtin } from '../offer/index.ts';
import { type Tree, attribute, closest, textAt, textCount } from '../html/tree.ts';
import type { Layout } from './layout.ts';
import { LABELS, NAMED } from './vocabulary.ts';

/** The codes and brand that a page prints for shoppers, and the product's id in its order form. */
export interface ShownCodes {
  gtin: string | null;
  sku: string | null;
  mpn: string | null;
  brand: string | null;
  /** Small shops have no other code, but a maker's name for the model may stand here too. */
  model: string | null;
  formSku: string | null;
}

const ANY_LABEL = new RegExp(LABELS.map(([, label]) => label.source).join('|'));
const CODE =
  /^(?=\D*\d|[A-Za-z]+[-_][A-Za-z]|[A-Z]{5,}$)[A-Za-zА-Я\d][\wА-Я./-]{1,38}(?: [A-Z\d][A-Z\d./-]*){0,3}(?=$|\s*[|,;)(]| [–/-] | \S+:)/;

/** Cheap tests that pass every code, and every label for a brand. */
const MAY_BE_CODE = /[\d_-]|[A-Z]{5}/;
const MAY_NAME_BRAND = /brand|m[ae]r[ckq]|hersteller|producent|бренд/i;
/** By itself, this word also labels postcodes and vouchers. */
const VAGUE_LABEL = /^(?:code|kod|код)$/;
const MEASURE = /^\d{1,4}(?:[.,]\d+)? ?(?:V|W|[mc]m|k?g|m?l)$/;

/** In a box that is named for a SKU, such a number is the variant's price or stock. */
const QUANTITY = /^\d\d?$|^\d+[.,]\d\d$/;
const MAX_MODEL_DISTANCE = 4;
const SKU_FIELD = /^(?:sku|asin|product[-_]?(?:sku|code)|item[-_]?(?:sku|number))$/i;

function valueFor(field: (typeof LABELS)[number][0], text: string): string | null {
  if (field === 'gtin') return parseGtin(/^[\d -]{8,}X?/.exec(text)?.[0].trim());
  if (field === 'brand') return text.length <= 40 && !text.includes(':') ? text : null;

  return MEASURE.test(text) ? null : (CODE.exec(text)?.[0].replace(/\.$/, '') ?? null);
}

const withoutColon = (text: string) => text.replace(/^[\s.:#：(]+/, '');

/** The text that goes with a label. Some rows put it first and swap the two by style, so the next is another row's. */
function textBeside(tree: Tree, position: number): string {
  const row = closest(tree.texts[position]!.parent, 3, (element) => textCount(element) > 1);
  const isSwapped = row?.endText === position + 1 && textAt(tree, position - 1).startsWith(':');
  const steps = isSwapped ? [-1] : [1, 2];

  return steps.map((step) => withoutColon(textAt(tree, position + step))).find(Boolean) ?? '';
}

/** The product's code in a field of its order form, or on its buttons if they agree, which a list's do not. */
function findFormSku(layout: Layout): string | null {
  const onButtons = new Set<string>();

  for (const element of layout.tree.elements) {
    const { tag } = element;
    const value =
      tag === 'input'
        ? SKU_FIELD.test(attribute(element, 'name') ?? '') && attribute(element, 'value')
        : (tag === 'form' || tag === 'button') &&
          (attribute(element, 'data-sku') ?? attribute(element, 'data-product-sku'));
    if (!value || layout.placeOf(element).otherProduct) continue;
    if (tag === 'input') return valueFor('sku', value);

    onButtons.add(value);
  }

  return onButtons.size === 1 ? valueFor('sku', [...onButtons].join()) : null;
}

export function findCodes(layout: Layout): ShownCodes {
  const { tree } = layout;
  const codes: ShownCodes = { gtin: null, sku: null, mpn: null, brand: null, model: null, formSku: null };
  const ranks = new Map<string, number>();

  function offer(field: keyof ShownCodes, value: string | null, position: number, handicap: number) {
    const parent = tree.texts[position]?.parent;
    if (!value || !parent) return;

    const place = layout.placeOf(parent);
    const rank = layout.distance(position) + handicap + (place.hidden || place.overlay ? 5 : 0);
    if (place.otherProduct || place.surroundings || rank >= (ranks.get(field) ?? Infinity)) return;

    if (field === 'model' && (rank > MAX_MODEL_DISTANCE || value.length < 4)) return;

    ranks.set(field, rank);
    codes[field] = value;
  }

  function readLabelled(text: string, position: number) {
    const words = foldWords(text);
    if (!ANY_LABEL.test(words)) return;

    for (const [field, label] of LABELS) {
      const found = label.exec(words)?.[0];
      if (!found) continue;

      const rest = text.slice(found.length);
      const inline = rest.replace(/^[\s.:#：(-]+/, '');
      if (field === 'brand' && inline && !rest.trimStart().startsWith(':')) return;

      const value = valueFor(field, inline || textBeside(tree, position));
      if (!VAGUE_LABEL.test(found)) offer(field, value, position, 0);
      else if (/\d/.test(value ?? '')) offer(field, value, position, 4);
      return;
    }
  }

  for (const [position, { raw, parent }] of tree.texts.entries()) {
    if (raw.length > 90) continue;

    const hasDigit = /\d/.test(raw);
    if (
      hasDigit &&
      raw.length < 40 &&
      textCount(parent) === 1 &&
      NAMED.sku.test(layout.names(parent)) &&
      !QUANTITY.test(raw)
    ) {
      offer('sku', valueFor('sku', textAt(tree, position).replace(/^[#([] ?|]$/g, '')), position, 3);
    }

    // Folding is slow, and a label is short or has its value with it.
    if (parent.tag === 'a' || parent.tag === 'option' || (!hasDigit && raw.length > 30)) continue;

    const mayHaveValue = [0, 1, 2].some((step) => MAY_BE_CODE.test(tree.texts[position + step]?.raw ?? ''));
    if (!mayHaveValue && !MAY_NAME_BRAND.test(raw)) continue;

    // Several labels may share a line.
    const line = textAt(tree, position);
    for (const text of hasDigit ? line.split(/ [|•–-] (?=\D+\d)/) : [line]) readLabelled(text, position);
  }

  // Some shop software puts the model in brackets under the name.
  const last = (layout.titles[0]?.element.endText ?? 0) - 1;
  offer('model', valueFor('model', /^\[(.+)]$/.exec(textAt(tree, last))?.[1] ?? ''), last, 0);

  codes.formSku = findFormSku(layout);
  return codes;
}
