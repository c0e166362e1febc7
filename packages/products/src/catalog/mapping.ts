import { FIELDS, type Field, plainPath } from './fields.ts';
import { COMMON_NAMES, FORMATS, type Format } from './formats.ts';
import type { CatalogSettings } from './settings.ts';

/** A format with its paths spelt as the readers spell them. */
export interface Mapping extends Omit<Format, 'fields'> {
  paths: Record<Field, string[]>;
  /** The paths that speak for this format when it is chosen. */
  marks: string[][];
}

function mappingOf(format: Format, own: CatalogSettings): Mapping {
  const variants = own.variants ?? format.variants;
  const pathsIn = (spelling: string | undefined) =>
    spelling?.split('|').map((path) => plainPath(path.replace(/^~/, variants ?? ''))) ?? [];

  const paths = FIELDS.map((field) => {
    const known = [...pathsIn(format.fields[field]), ...pathsIn(COMMON_NAMES.fields[field])];

    return [field, own.fields?.[field] ? pathsIn(own.fields[field]) : [...new Set(known)]];
  });

  return {
    ...format,
    items: (own.item ? [own.item] : format.items).map(plainPath),
    variants: variants && plainPath(variants),
    paths: Object.fromEntries(paths) as Mapping['paths'],
    marks: FIELDS.map((field) => pathsIn(format.fields[field])),
  };
}

/** Every way the file might be read, with the store's own mapping laid over each. */
export function mappingsFor(own: CatalogSettings): Mapping[] {
  return [COMMON_NAMES, ...FORMATS].map((format) => mappingOf(format, own));
}

/** The mapping that fits the paths or columns present, among those that find a name and a price. */
export function bestMapping(mappings: Mapping[], present: Set<string>): Mapping | undefined {
  const has = (paths: string[]) => paths.some((path) => present.has(path));
  const fit = ({ marks }: Mapping) => marks.filter(has).length;

  return mappings
    .filter(({ paths }) => has(paths.name) && has([...paths.price, ...paths.netPrice]))
    .sort((a, b) => fit(b) - fit(a))[0];
}
