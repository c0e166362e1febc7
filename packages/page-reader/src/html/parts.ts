/** A page taken apart in one pass. */
export interface PageParts {
  /** The page without its scripts, styles, drawings and comments, which are most of its bytes. */
  markup: string;
  /** Where in `markup` the headings and the tags that may describe the page are. */
  landmarks: { name: string; at: number }[];
  jsonLd: string[];
  scripts: Script[];
  styles: Buffer[];
}

/** A script other than JSON-LD: its opening tag, and where its code is in the page. */
export interface Script {
  tag: string;
  start: number;
  end: number;
}

const MAX_LANDMARKS = 1000;
const OPENING =
  /<(?:!--|(script|style|svg|h1|meta|title|html|body|base|link(?=[^>]{0,300}(?:canonical|rel=.?next)))[\s>])/gi;
const LONGEST_OPENING = 320;
const WINDOW = 16_000;

/** Reads through a page with only a window of it as a string, so that long scripts are never copied. */
function windowOn(bytes: Buffer) {
  let [text, base] = ['', 0];

  const slice = (from: number, to: number) =>
    from >= base && to <= base + text.length
      ? text.slice(from - base, to - base)
      : bytes.toString('latin1', from, to);

  /** Where the next `mark` is, or the end. */
  function find(mark: string, from: number): number {
    const near = from < base ? -1 : text.indexOf(mark, from - base);
    const at = near >= 0 ? base + near : bytes.indexOf(mark, from, 'latin1');

    return at < 0 ? bytes.length : at;
  }

  /** The next opening in the window. Without one, `at` is as far as is known to have none. */
  function nextOpening(from: number): { name?: string; at: number } {
    if (from + 2 * LONGEST_OPENING > base + text.length && base + text.length < bytes.length)
      [text, base] = [bytes.toString('latin1', from, from + WINDOW), from];

    const end = base + text.length;
    const sure = end < bytes.length ? end - LONGEST_OPENING : end;

    OPENING.lastIndex = from - base;
    const found = OPENING.exec(text);

    return found && base + found.index < sure
      ? { name: found[1]?.toLowerCase() ?? '!--', at: base + found.index }
      : { at: sure };
  }

  function endOf(name: string, from: number): number {
    for (let at = find('</', from); at < bytes.length; at = find('</', at + 2)) {
      const isLike = ((bytes[at + 3] ?? 0) | 32) === name.charCodeAt(1);
      if (isLike && slice(at + 2, at + 2 + name.length).toLowerCase() === name) return at;
    }

    return bytes.length;
  }

  return { slice, find, nextOpening, endOf };
}

export function takeApart(bytes: Buffer): PageParts {
  const parts: PageParts = { markup: '', landmarks: [], jsonLd: [], scripts: [], styles: [] };
  const { slice, find, nextOpening, endOf } = windowOn(bytes);
  let drawingsClose = true;

  /** Notes what opens here, and gives the place where the markup goes on. */
  function pass(name: string, at: number): number {
    if (name === '!--') return find('-->', at + 2) + 3;

    if (name !== 'script' && name !== 'style' && name !== 'svg') {
      if (parts.landmarks.length < MAX_LANDMARKS) parts.landmarks.push({ name, at: parts.markup.length });
      parts.markup += '<';
      return at + 1;
    }

    const start = find('>', at) + 1;
    if (name === 'svg' && (!drawingsClose || slice(start - 2, start) === '/>')) return start;

    const end = endOf(name, start);
    if (name === 'svg' && end === bytes.length) {
      drawingsClose = false;
      return start;
    }

    if (name === 'style') parts.styles.push(bytes.subarray(start, end));
    else if (name === 'script') {
      const tag = slice(at, start);

      if (/ld(?:\+|&#\w+;)json/i.test(tag)) parts.jsonLd.push(slice(start, end));
      else parts.scripts.push({ tag, start, end });
    }

    return find('>', end) + 1;
  }

  for (let from = 0; from < bytes.length;) {
    const { name, at } = nextOpening(from);

    parts.markup += slice(from, at);
    from = name ? pass(name, at) : at;
  }

  return parts;
}
