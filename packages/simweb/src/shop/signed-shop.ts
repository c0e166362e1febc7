import type { webcrypto } from 'node:crypto';
import { helpers, jwkToKeyID, verify } from 'web-bot-auth';
import { verifierFromJWK } from 'web-bot-auth/crypto';
import type { LoggedRequest } from '../site/request-log.ts';
import { type Shop, type ShopOptions, startShop } from './shop.ts';

/** Reads the key directory of the origin that a request's `Signature-Agent` names. */
export type ReadDirectory = (origin: string) => Promise<{ keys: webcrypto.JsonWebKey[] }>;

async function check({ method, path, headers }: LoggedRequest, readDirectory: ReadDirectory): Promise<void> {
  const origin = /^"(https:\/\/[^"/]+)"$/.exec(String(headers['signature-agent']))?.[1];
  if (!origin) throw new Error('Signature-Agent is not a quoted https origin');

  const request = {
    method,
    url: `http://${headers.host}${path}`,
    headers: headers as Record<string, string>,
  };

  await verify(request, async (signed, signature, parameters) => {
    if (!/^"@authority": /m.test(signed) || !/^"signature-agent": /m.test(signed))
      throw new Error('the signature leaves out @authority or signature-agent');

    for (const key of (await readDirectory(origin)).keys) {
      if ((await jwkToKeyID(key, helpers.WEBCRYPTO_SHA256, helpers.BASE64URL_DECODE)) === parameters.keyid)
        return (await verifierFromJWK(key))(signed, signature, parameters);
    }

    throw new Error('the key is not in the directory');
  });
}

/** Lets through only what Cloudflare's own verifier accepts. Give `admits` to any site. */
export function signatureGate(readDirectory: ReadDirectory) {
  const turnedAway: string[] = [];

  async function admits(request: LoggedRequest): Promise<boolean> {
    try {
      await check(request, readDirectory);
      return true;
    } catch (error) {
      turnedAway.push(`${request.method} ${request.path}: ${(error as Error).message}`);
      return false;
    }
  }

  return { admits, turnedAway };
}

/** A shop that answers 403 to every request without a good signature, robots.txt included. */
export async function startSignedShop(
  options: ShopOptions & { readDirectory: ReadDirectory },
): Promise<Shop & { turnedAway: string[] }> {
  const { admits, turnedAway } = signatureGate(options.readDirectory);

  return { ...(await startShop({ ...options, admits })), turnedAway };
}
