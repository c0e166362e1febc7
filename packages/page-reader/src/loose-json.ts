import { jsonrepair } from 'jsonrepair';

/** Repair is a hundred times slower than parsing, so one page may spend only this many characters on it. */
const REPAIR_BUDGET = 20_000;

/** Raw line breaks and trailing commas, which are mended cheaply and so at any size. */
const COMMON_FAULTS = /[\n\r\t]|,(?=\s*[}\]])/g;

function attempt(parse: () => unknown): unknown {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

export const strictJson = (text: string) => attempt(() => JSON.parse(text));

/** Makes a parser for JSON as templates write it, and for JavaScript literals. It gives undefined for anything else. */
export function looseJsonParser(): (text: string) => unknown {
  let budget = REPAIR_BUDGET;

  return (text) => {
    const value =
      strictJson(text) ?? (/^[[{\s]*"/.test(text) ? strictJson(text.replace(COMMON_FAULTS, ' ')) : undefined);
    if (value !== undefined || text.length > budget) return value;

    budget -= text.length + 200;
    return attempt(() => JSON.parse(jsonrepair(text)));
  };
}
