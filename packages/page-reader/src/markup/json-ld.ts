import { decodeHTML } from 'entities';
import { type Thing, thingsOf } from '../source-offer.ts';
import { decoded } from '../html/bytes.ts';
import { looseJsonParser, strictJson } from '../loose-json.ts';
import { findThings } from '../state/walk.ts';
import { propertyName } from './property-names.ts';

/** Prose that a template pasted in unescaped is what usually breaks a block, and no offer needs it. */
const PROSE = /("(?:description|reviewBody)"\s*:\s*)"(?:[^"]|"(?!\s*(?:,\s*(?:"[@\w]+"\s*:|})|})))*(?:"|$)/g;
const MAX_BLOCKS = 500;
const MAX_BROKEN = 300_000;

/** Adds each property under its proper name. schema.org's own context lets `type` stand for `@type`. */
function respelled(value: unknown): unknown {
  for (const thing of findThings(value, () => true)) {
    for (const written of Object.keys(thing)) {
      const name = written === 'type' ? '@type' : propertyName(written);
      if (name !== written && name !== '__proto__') thing[name] ??= thing[written];
    }
  }

  return value;
}

export function readJsonLd(blocks: string[]): Thing[] {
  const parse = looseJsonParser();

  return blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    // Cutting to the outer brackets drops CDATA markers, comment markers and a trailing semicolon.
    const text = decoded(block).replace(/<!\[CDATA\[|\]\]>/g, '');
    const json = text.slice(text.search(/[[{]/), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1);

    const plain = /^[[{\s]*&(?:quot|#34);/.test(json) ? decodeHTML(json) : json;

    return thingsOf(respelled(strictJson(plain) ?? parse(plain.slice(0, MAX_BROKEN).replace(PROSE, '$1""'))));
  });
}
