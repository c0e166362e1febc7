// Node's module hooks for tests, which import TypeScript as it is written.
import { readFile } from 'node:fs/promises';
import { transform } from 'esbuild';

export function resolve(specifier, context, next) {
  if (specifier !== '@jest/globals') return next(specifier, context);

  // The query gives each test file a copy, and so a time limit, of its own.
  return next(`${new URL('globals.js', import.meta.url).href}?${context.parentURL}`, context);
}

export async function load(url, context, next) {
  const file = new URL(url);
  if (!file.pathname.endsWith('.ts')) return next(url, context);

  const { code } = await transform(await readFile(file), {
    loader: 'ts',
    target: 'node20',
    sourcefile: `file://${file.pathname}`,
    sourcemap: 'inline',
    sourcesContent: false,
  });

  return { format: 'module', source: code, shortCircuit: true };
}
