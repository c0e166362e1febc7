import { decodeHTML } from 'entities';
import { type Thing, thingsOf } from '../draft.ts';
import { decoded } from '../html/bytes.ts';
import { looseJsonParser, strictJson } from '../loose-json.ts';

/** Prose that a template pasted in unescaped is what usually breaks a block, and no offer needs it. */
const PROSE = /("(?:description|reviewBody)"\s*:\s*)"(?:[^"]|"(?!\s*(?:,\s*(?:"[@\w]+"\s*:|})|})))*(?:"|$)/g;
const MAX_BLOCKS = 500;
const MAX_BROKEN = 300_000;

export function readJsonLd(blocks: string[]): Thing[] {
  const parse = looseJsonParser();

  return blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    // Cutting to the outer brackets drops CDATA markers, comment markers and a trailing semicolon.
    const text = decoded(block).replace(/<!\[CDATA\[|\]\]>/g, '');
    const json = text.slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);

    const plain = /^[[{\s]*&(?:quot|#34);/.test(json) ? decodeHTML(json) : json;

    return thingsOf(strictJson(plain) ?? parse(plain.slice(0, MAX_BROKEN).replace(PROSE, '$1""')));
  });
}
