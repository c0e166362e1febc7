import { InputError } from './errors.ts';
import type { Env } from './settings.ts';

const REFERENCE = /\$\{(\w+)\}/g;

/** The variables that a text names as `${NAME}`. */
export function referencesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, name]) => name!);
}

/** Puts each variable's value, passed through `use`, in place of its `${NAME}`. */
export function fillReferences(text: string, env: Env, use = (value: string) => value): string {
  return text.replace(REFERENCE, (_, name: string) => {
    const value = env[name]?.trim();
    if (!value) throw new InputError(`the variable ${name} is not set where this process runs`);

    return use(value);
  });
}
