import { decodeHTML } from 'entities';
import { type Thing, thingsOf } from '../draft.ts';
import { decoded } from '../html/bytes.ts';
import { looseJsonParser } from '../loose-json.ts';

export function readJsonLd(blocks: string[]): Thing[] {
  const parse = looseJsonParser();

  return blocks.flatMap((block) => {
    // Cutting to the outer brackets drops CDATA markers, comment markers and a trailing semicolon.
    const text = decoded(block).replace(/<!\[CDATA\[|\]\]>/g, '');
    const json = text.slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);

    return thingsOf(parse(/^[[{\s]*&(?:quot|#34);/.test(json) ? decodeHTML(json) : json));
  });
}
