import { decoded } from '../html/bytes.ts';
import { isFlight } from '../html/excerpt.ts';
import { looseJsonParser, strictJson } from '../loose-json.ts';
import { nuxtArguments, nuxtPayload } from './nuxt.ts';

/** How many characters of a page's scripts may be searched for values, counting those searched twice. */
const SEARCH_BUDGET = 3_000_000;

/** Where the string that opens at `start` closes, or -1. */
function endOfString(code: string, start: number): number {
  const quote = code.charAt(start);

  for (let at = code.indexOf(quote, start + 1); at > 0; at = code.indexOf(quote, at + 1)) {
    let slashes = 0;
    while (code[at - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return at;
  }

  return -1;
}

/** Just past the bracket that closes the one at `start`. */
function endOfLiteral(code: string, start: number): number {
  // Most strings have no escapes, and are passed on the way to the next mark.
  const marks = /(?:[^"'{}[\]]|"[^"\\]*"){0,500}[^]/y;
  let depth = 0;

  for (marks.lastIndex = start; marks.test(code);) {
    const mark = code.charAt(marks.lastIndex - 1);

    if (mark === '{' || mark === '[') depth++;
    else if (mark === '}' || mark === ']') depth--;
    else if (mark === '"' || mark === "'")
      marks.lastIndex = endOfString(code, marks.lastIndex - 1) + 1 || code.length;

    if (depth === 0) return marks.lastIndex;
  }

  return code.length;
}

function unquote(literal: string): string {
  const body = literal.slice(1, -1).replace(/\\(?:x(..)|(.))|"/g, (all, hex?: string, escaped?: string) => {
    if (hex) return `\\u00${hex}`;
    return escaped === "'" ? escaped : all === '"' ? '\\"' : all;
  });
  const text = strictJson(`"${body}"`);

  return typeof text === 'string' ? text : '';
}

/** The Next.js app router streams its state as lines of `id:json`, cut into strings at any point. */
function flightValues(scripts: string[], matters: (text: string) => boolean): unknown[] {
  const chunks = scripts.map((script) =>
    strictJson(script.slice(script.indexOf('(') + 1, script.lastIndexOf(')'))),
  );
  const lines = chunks
    .map((chunk) => (Array.isArray(chunk) ? String(chunk[1]) : ''))
    .join('')
    .split('\n');

  return lines.filter(matters).map((line) => strictJson(decoded(line.slice(line.search(/[[{]/)))));
}

/**
 * The data that scripts hold, as whole JSON documents or as literals in code. No code is run,
 * and only texts for which `matters` holds are parsed.
 */
export function* scriptValues(scripts: string[], matters: (text: string) => boolean): Generator {
  const parse = looseJsonParser();
  let budget = SEARCH_BUDGET;

  for (const script of scripts) {
    if (isFlight(script) || script.length > budget || !matters(script)) continue;

    const code = decoded(script).trim();
    const whole = /^[[{]/.test(code) ? strictJson(code) : undefined;
    if (whole !== undefined) {
      budget -= code.length;
      yield nuxtPayload(whole) ?? whole;
      continue;
    }

    const resolve = nuxtArguments(code, parse);
    const opening =
      /JSON\.parse\(\s*(?=["'])|=\s*(?='\[?\{")|(?:[=(,:]|return)\s*(?=(?:\[\s*)?\{\s*["']?[\w$@-]+["']?\s*:)/g;

    while (budget > 0 && opening.test(code)) {
      const start = opening.lastIndex;
      const quoted = /["']/.test(code.charAt(start));
      const end = quoted ? endOfString(code, start) + 1 || code.length : endOfLiteral(code, start);
      const literal = code.slice(start, end);

      const json = quoted ? unquote(literal) : resolve(literal);
      budget -= Math.max(literal.length, json.length) + 50;

      const wanted = matters(json);
      const value = wanted ? parse(json) : undefined;
      if (value !== undefined) yield value;

      // A literal with code in it may still have plain data further in.
      if (value !== undefined || !wanted) opening.lastIndex = end;
    }
  }

  yield* flightValues(scripts.filter(isFlight), matters);
}
