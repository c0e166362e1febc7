import { decodeHTMLStrict } from 'entities/decode';
import type { Field, Values } from './fields.ts';
import { LIMITS } from './limits.ts';
import type { Mapping } from './mapping.ts';
import type { DecimalMark } from './prices.ts';
import type { CatalogSettings } from './settings.ts';

/** How the rows of one file are read: its settings, and what its first rows showed. */
export interface RowRules extends CatalogSettings {
  mapping: Mapping;
  decimal?: DecimalMark;
  storeUrl?: string;
  now: Date;
  /** A row that is switched off or has expired is then a problem, where it would be passed over. */
  explainSkipped?: boolean;
}

/** A row's first value for a field. */
export type Read = (field: Field) => string | null;

/** The two ways of keeping a spreadsheet from taking a code for a number. */
const KEPT_AS_TEXT = /^(?:="([^"]*)"|'(\d+))$/;

/** Some exporters escape a value twice, CDATA markers and all. */
function clean(raw: string): string {
  const text = raw
    .replace(/<!\[CDATA\[|\]\]>/g, '')
    .slice(0, LIMITS.valueLength)
    .replace(KEPT_AS_TEXT, '$1$2');

  const decoded = text.includes('&') ? decodeHTMLStrict(text) : text;

  return decoded.replace(/(?:[\s\p{Cc}]|<\/?(?:b|i|p|br|strong|span) ?\/?>)+/gu, ' ').trim();
}

export function allOf(values: Values, paths: string[]): string[] {
  const found: string[] = [];

  for (const path of paths)
    for (const raw of values.get(path) ?? []) {
      const text = clean(raw);
      if (text) found.push(text);
    }

  return found;
}

export function firstOf(values: Values, paths: string[] = []): string | null {
  return allOf(values, paths)[0] ?? null;
}
