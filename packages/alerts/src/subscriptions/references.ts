import { type Env, InputError } from '@mannerly/config';

/** Puts the environment's values in place of `${NAME}`. */
export function expandReferences(text: string, env: Env): string {
  return text.replace(/\$\{(\w+)\}/g, (_, name: string) => {
    const value = env[name];
    if (!value) throw new InputError(`A webhook names \${${name}}, which is not set in the environment.`);

    return value;
  });
}
