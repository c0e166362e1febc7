import type { Cut, Reach } from './html/region.ts';
import type { JudgedPage } from './judge-page.ts';
import { buyBoxFeatures } from './stock.ts';

/** More of the page hardly ever turns a judgement that is this sure. */
const SURE = 0.9;

/** An excerpt that ends this close to the title, as `Layout.distance` has it, may have been cut inside the buy box. */
const STILL_CLOSE = 3;

/** How far to parse next, or null if the rest of the page would add nothing to what an excerpt gave. */
export function furtherReach(
  { reading, kind, product, evidence }: JudgedPage,
  cut: Cut,
  reach: Reach,
): Reach | null {
  if (cut.isWhole) return null;
  if (reading.kind !== 'product' || !product)
    return reach === 'near' || kind.chance > 1 - SURE ? 'whole' : null;

  const { visible } = evidence;
  const { candidates, chosen } = product.price;
  const { liveButton, saidSoldOut } = buyBoxFeatures(visible);
  const isSure = kind.chance >= SURE && (candidates[0]?.chance ?? 0) >= SURE;
  const showsBuyBox = isSure && chosen?.view.shown && (liveButton || saidSoldOut);

  const [offer] = reading.offers;
  if (reach === 'near') return showsBuyBox && offer?.sku && offer.image ? null : 'usual';
  if (showsBuyBox) return null;

  const { layout, buyBox } = visible;
  const mayMissButton =
    buyBox.buttons.length === 0 &&
    (layout.distance(layout.tree.texts.length - 1) < STILL_CLOSE || cut.omitsButton());

  return !isSure || mayMissButton ? 'whole' : null;
}
