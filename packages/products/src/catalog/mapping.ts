import { FIELDS, type Field, plainPath } from './fields.ts';
import type { Format } from './format.ts';
import { COMMON_NAMES, FORMATS } from './formats.ts';
import { PLATFORM_FORMATS } from './platform-formats.ts';
import type { CatalogSettings } from './settings.ts';

/** A format with its paths spelt as the readers spell them. */
export interface Mapping extends Omit<Format, 'fields' | 'knownBy'> {
  /** Of its fields and its inputs. */
  paths: Record<Field, string[]> & Record<string, string[]>;
  knownBy: string[];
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

  const inputs = Object.entries({ ...format.inputs, knownBy: format.knownBy });
  const derived = Object.entries(format.derived ?? {}).filter(([field]) => !own.fields?.[field as Field]);

  return {
    ...format,
    knownBy: pathsIn(format.knownBy),
    derived: Object.fromEntries(derived),
    items: (own.item ? [own.item] : format.items).map(plainPath),
    variants: variants && plainPath(variants),
    paths: Object.fromEntries([
      ...paths,
      ...inputs.map(([name, path]) => [name, pathsIn(path)]),
    ]) as Mapping['paths'],
    marks: FIELDS.map((field) => pathsIn(format.fields[field])),
  };
}

/** Every way the file might be read, with the store's own mapping laid over each. */
export function mappingsFor(own: CatalogSettings): Mapping[] {
  // A platform's format works out the price, so it is not for a store that says where the price is.
  const platforms = own.fields?.price || own.fields?.netPrice ? [] : PLATFORM_FORMATS;

  return [COMMON_NAMES, ...FORMATS, ...platforms].map((format) => mappingOf(format, own));
}

/** The mapping that fits the paths or columns present, among those that find a name and a price. */
export function bestMapping(mappings: Mapping[], present: Set<string>): Mapping | undefined {
  const has = (paths: string[]) => paths.some((path) => present.has(path));
  const fit = ({ marks, knownBy }: Mapping) => marks.filter(has).length + (has(knownBy) ? FIELDS.length : 0);

  return mappings
    .filter(({ knownBy }) => knownBy.length === 0 || has(knownBy))
    .filter(({ paths }) => has(paths.name) && has([...paths.price, ...paths.netPrice]))
    .sort((a, b) => fit(b) - fit(a))[0];
}
