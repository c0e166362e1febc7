import type { Cut, Reach } from './html/region.ts';
import type { JudgedPage } from './judge-page.ts';
import { buyBoxFeatures } from './stock.ts';

/** More of the page hardly ever turns a judgement that is this sure. */
const SURE = 0.9;

/** The first entry of a list looks much like a buy box, so an excerpt must be surer of being a product's. */
const CERTAIN = 0.995;

/** An excerpt that ends this close to the title, as `Layout.distance` has it, may have been cut inside the buy box. */
const STILL_CLOSE = 3;

/** An amount from this far on cannot win. */
const FAR = 6;

/** Whether the shop itself calls the page a product's, which a list's first entry cannot bring about by its looks. */
const isDeclaredProduct = ({ features }: JudgedPage['kind']) =>
  features.stated || features.productType || features.productTemplate || features.productPath;

/** How far to parse next, or null if the rest of the page would add nothing to what an excerpt gave. */
export function furtherReach(
  { reading, kind, product, evidence }: JudgedPage,
  cut: Cut,
  reach: Reach,
): Reach | null {
  if (cut.isWhole) return null;
  if (reading.kind !== 'product' || !product)
    return reach === 'near' ? 'usual' : kind.chance > 1 - SURE ? 'whole' : null;
  if (kind.chance < CERTAIN) return reach === 'near' ? 'usual' : 'whole';

  const { layout, buyBox } = evidence.visible;
  const { candidates, chosen } = product.price;
  const { liveButton, saidSoldOut } = buyBoxFeatures(evidence.visible);
  const isSure = (candidates[0]?.chance ?? 0) >= SURE;

  if (reach === 'near') {
    const showsBuyBox = isDeclaredProduct(kind) && chosen?.view.shown && (liveButton || saidSoldOut);

    return showsBuyBox && reading.offers[0]?.image ? null : 'usual';
  }

  const edge = layout.distance(layout.tree.texts.length - 1);
  const mayMissPrice = !chosen && !isSure && edge < FAR;
  const mayMissButton =
    buyBox.buttons.length === 0 &&
    !saidSoldOut &&
    (edge < STILL_CLOSE || (product.stock.availability === 'unknown' && cut.omitsButton()));

  return mayMissPrice || mayMissButton ? 'whole' : null;
}
