import { type KeyObject, verify } from 'node:crypto';
import { demand } from './receiver.ts';

function decode<Part>(part: string): Part {
  return JSON.parse(Buffer.from(part, 'base64url').toString()) as Part;
}

/** The claims of a JSON Web Token that this key signed, and that ends within the given time. */
export function verifiedClaims(
  token: string,
  { key, alg, longestSeconds }: { key: KeyObject; alg: 'ES256' | 'RS256'; longestSeconds: number },
): Record<string, unknown> {
  const [header = '', payload = '', signature = ''] = token.split('.');
  const signed = Buffer.from(`${header}.${payload}`);

  demand(decode<{ alg: string }>(header).alg === alg, `the token must be signed with ${alg}`);
  demand(
    verify('sha256', signed, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url')),
    "the token's signature must be right",
  );

  const claims = decode<{ exp: number }>(payload);
  const secondsLeft = claims.exp - Date.now() / 1000;
  demand(secondsLeft > 0 && secondsLeft <= longestSeconds, `the token must end within ${longestSeconds} s`);

  return claims;
}
