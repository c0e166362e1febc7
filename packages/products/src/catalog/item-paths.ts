import { InputError } from '@mannerly/platform/errors';
import { type Values, plainName } from './fields.ts';
import { LIMITS } from './limits.ts';
import type { Mapping } from './mapping.ts';

// What XML and JSON share: a product is a tree, of which only some paths are wanted.

/** A path that leads to a wanted value. Elements anywhere else, such as descriptions, are skipped. */
export interface Step {
  path: string;
  isWanted: boolean;
  isVariant: boolean;
  next: Map<string, Step>;
}

export function stepsOf(mappings: Mapping[]): Step {
  const newStep = (path: string): Step => ({ path, isWanted: false, isVariant: false, next: new Map() });
  const root = newStep('');
  const reach = (path: string) =>
    path.split('/').reduce((step, name) => {
      if (!step.next.has(name)) step.next.set(name, newStep(step.path ? `${step.path}/${name}` : name));

      return step.next.get(name)!;
    }, root);

  for (const { paths, variants } of mappings) {
    for (const path of Object.values(paths).flat()) reach(path).isWanted = true;
    if (variants) reach(variants).isVariant = true;
  }

  return root;
}

/** A file uses few names many times over. */
export function rememberingNames(): (name: string) => string {
  const known = new Map<string, string>();

  return (name) => {
    let plain = known.get(name);
    if (plain === undefined && known.size < 10_000) known.set(name, (plain = plainName(name)));

    return plain ?? plainName(name);
  };
}

export function addValue(target: Values, step: Step | undefined, value: string): void {
  if (!step?.isWanted) return;

  const values = target.get(step.path);
  if (!values) target.set(step.path, [value]);
  else if (values.length < LIMITS.valuesPerField) values.push(value);
}

export function checkVariantCount(count: number): void {
  if (count > LIMITS.variants) throw new InputError(`a product has more than ${LIMITS.variants} variants`);
}

/** A row for each variant, with its product's values, or else one for the product. */
export function variantRows(product: Values, variants: Values[]): Values[] {
  return variants.length === 0 ? [product] : variants.map((variant) => new Map([...product, ...variant]));
}
