import { groupBy } from '@mannerly/platform';
import { barcodeKey } from '../matching/barcodes.ts';
import type { SeenOffer } from './change.ts';
import { type Candidate, type Identities, addressOf, agree } from './identity.ts';

// When a crawled store starts to supply a catalog, each row takes over the offer that was read from its page.

/** The addresses under which a row's page may have been crawled. A feed's links often carry a variant or a campaign. */
function addressesOf({ url }: SeenOffer): string[] {
  const whole = addressOf(url);
  const untracked = whole.replace(/(?<=[?&])(?:utm_\w+|gclid|ref)=[^&]*&?/g, '').replace(/[?&]$/, '');
  const path = whole.replace(/\/?(?:\?.*)?$/, '');

  return [...new Set([whole, untracked, path, `${path}/`])];
}

function codesOf({ url, gtin, sku }: SeenOffer): string[] {
  return [gtin, sku].flatMap((code) => (code ? `${addressOf(url).split('/', 1)[0]} ${code}` : []));
}

/** The row under each address and code by which its crawled offer could be found. */
export function asCrawled(row: SeenOffer): SeenOffer[] {
  const codes = codesOf(row);

  return addressesOf(row).map((address, at) => ({ ...row, address, code: codes[at] }));
}

/** `isOnlyPair`: nothing else is crawled or listed at their address. */
type Sign = (row: SeenOffer, crawled: Candidate, isOnlyPair: boolean) => unknown;

/** What shows that two are the same goods, surest first. A page and a feed may name and number them differently. */
const SIGNS: Sign[] = [
  (row, crawled) => row.gtin && crawled.gtin,
  (row, crawled) => row.sku && row.sku === crawled.sku,
  (row, crawled) => row.name === crawled.name,
  (_row, _crawled, isOnlyPair) => isOnlyPair,
  (row, crawled) => crawled.key === String(crawled.pageId) && row.price === crawled.price,
];

/** The crawled offers that carry on under the keys of those rows that are not stored yet. */
export function adoptions(rows: SeenOffer[], candidates: Candidate[]): Identities['moved'] {
  const taken = new Set(candidates.map(({ key }) => key));
  const crawled = candidates.filter(({ pageId }) => pageId !== null);
  const [byAddress, byCode] = [
    groupBy(crawled, (each) => each.address),
    groupBy(crawled, (each) => each.code),
  ];
  const rowsAt = groupBy(rows.flatMap(addressesOf), (address) => address);
  const moved = new Map<number, Identities['moved'][number]>();

  function isSame(row: SeenOffer, other: Candidate, sign: Sign): boolean {
    const isOnlyPair = byAddress.get(other.address)!.length === 1 && rowsAt.get(other.address!)?.length === 1;
    const isCompatible =
      agree(barcodeKey(row.gtin), barcodeKey(other.gtin)) &&
      agree(row.currency, other.currency) &&
      agree(row.condition, other.condition);

    return !moved.has(other.id) && isCompatible && Boolean(sign(row, other, isOnlyPair));
  }

  const pairs = rows.map((row) => ({
    row,
    related: [
      ...addressesOf(row).flatMap((address) => byAddress.get(address) ?? []),
      ...codesOf(row).flatMap((code) => byCode.get(code) ?? []),
    ].sort((a, b) => Number(a.withdrawn) - Number(b.withdrawn)),
  }));

  for (const sign of SIGNS) {
    for (const { row, related } of pairs) {
      const same = !taken.has(row.key) && related.find((other) => isSame(row, other, sign));
      if (!same) continue;

      taken.add(row.key);
      moved.set(same.id, { id: same.id, key: row.key, pageId: null });
    }
  }

  return [...moved.values()];
}
