import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeText } from '@mannerly/net/text';
import { parseRobots } from '@mannerly/robots/rules';
import { type Figure, share } from './figure.ts';

/** An expectation from google/robotstxt-spec-test or google/robotstxt, labelled by Google. */
interface Case {
  id: string;
  robotstxt_base64: string;
  useragent: string;
  url: string;
  allowed: boolean;
  kind: 'standard' | 'google-specific';
}

/** Here Google's library departs from RFC 9309 section 2.2.2, by which the URL is allowed. */
const ALLOWED_BY_THE_RFC = new Set([
  ...[3, 5, 6].flatMap((n) => [`spec-test/correctness/non-ascii-paths/${n}`, `unit/ID_Encoding/${n}`]),
  ...['327748/6', '369883/6', '369883/10', '860237/10'].map((id) => `spec-test/stress/${id}`),
]);

function passes(expectation: Case): boolean {
  const text = decodeText(Buffer.from(expectation.robotstxt_base64, 'base64'));
  const url = URL.parse(expectation.url);
  const expected = ALLOWED_BY_THE_RFC.has(expectation.id) || expectation.allowed;

  return url !== null && parseRobots(text, expectation.useragent).allows(url) === expected;
}

export function robots(folder: string): Figure[] {
  const cases = JSON.parse(
    gunzipSync(readFileSync(join(folder, 'robots/cases.json.gz'))).toString(),
  ) as Case[];
  const results = (kind: Case['kind']) => cases.filter((one) => one.kind === kind).map(passes);

  return [
    share('standard cases, ten of them judged by the RFC', results('standard')),
    share("Google's own extensions, which are not a goal", results('google-specific')),
  ];
}
