import { storeKind } from '@mannerly/products';
import { startShop } from '@mannerly/simweb';
import type { DemoPart } from './part.ts';

const NAMES = ['North Market', 'Harbour Goods', 'Corner Store'];

export const shops: DemoPart = async (stage) => {
  const sites = await Promise.all(
    NAMES.map((name, seed) => startShop({ name, seed, products: 24, mostLogLines: 1000 })),
  );

  for (const [index, { name, url }] of sites.entries()) {
    await stage.add(storeKind, { id: `shop-${index + 1}`, name: `${name} (simulated)`, url });
  }

  return () => Promise.all(sites.map((site) => site.close()));
};
