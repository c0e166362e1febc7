import { InputError, messageOf } from '@mannerly/platform';
import {
  type Document,
  LineCounter,
  type YAMLError,
  isAlias,
  isMap,
  isNode,
  isScalar,
  parseDocument,
  visit,
} from 'yaml';

/** Where a key stands or, if it is missing, where the entry that lacks it does. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return 0;

  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);

  return isNode(node) && node.range ? node.range[0] : offsetOf(document, path.slice(0, -1));
}

/** Undoes what copying from a web page or an old editor adds. Every line stays where it was. */
function asTyped(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^```.*$/gm, '');
}

/** The parser's own words, less any part of the file that they quote, which may be a secret. */
function malformation({ code, message }: YAMLError): string {
  if (code === 'RESOURCE_EXHAUSTION') return 'It is nested too deep';
  if (code === 'BAD_DQ_ESCAPE') return 'A backslash in double quotes starts an escape; use single quotes';

  return message.replace(/: .*/s, '');
}

/** Where a value such as a password starts with *, & or !, which YAML takes for something else. */
function unquotedMark(document: Document): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset = document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED')?.pos[0];

  visit(document, {
    Node(_, node) {
      const isLost = isAlias(node)
        ? !anchors.has(node.source)
        : isScalar(node) && node.anchor && node.value === null;
      if (isLost) offset ??= node.range?.[0];
      anchors.add(node.anchor);
    },
  });

  return offset;
}

function plainValue(document: Document, name: string): unknown {
  visit(document, {
    Pair(_, { key, value }) {
      // A key left blank, such as a section whose entries are all commented out, is as good as absent.
      if (!value || (isScalar(value) && value.value === null)) return visit.REMOVE;

      // `version: 1.10` and `id: 007` mean what was typed.
      const isLabel = isScalar(key) && /^(id|name|version|operator)$/.test(String(key.value));
      if (isLabel && isScalar(value) && typeof value.value === 'number') value.value = value.source;

      const isCount = isScalar(key) && key.value === 'concurrency';
      if (isCount && isScalar(value) && /^\d+$/.test(String(value.value))) value.value = Number(value.value);

      return undefined;
    },
  });

  try {
    return document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${name}: ${messageOf(error)}`);
  }
}

/** The file's content as its writer meant it, and a way to name the line of any key in it. */
export function readYaml(
  text: string,
  name: string,
): { value: unknown; placeOf(path: PropertyKey[]): string } {
  const lineCounter = new LineCounter();
  const document = parseDocument(asTyped(text), { lineCounter, merge: true, prettyErrors: false });
  const at = (offset: number) => `${name}, line ${lineCounter.linePos(offset).line}`;

  const [malformed] = document.errors;
  if (malformed) {
    const fix = 'Indent with spaces, line keys up, and quote any value that holds ": ", " #" or braces.';
    throw new InputError(`${at(malformed.pos[0])}: ${malformation(malformed)}. ${fix}`);
  }

  const mark = unquotedMark(document);
  if (mark !== undefined)
    throw new InputError(`${at(mark)}: put a value that starts with *, & or ! in quotes.`);

  return { value: plainValue(document, name), placeOf: (path) => at(offsetOf(document, path)) };
}
