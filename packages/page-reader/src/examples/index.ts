import { AMOUNTS } from './amounts.ts';
import { LAYOUTS } from './layouts.ts';
import { MARKUP_AND_PAGE } from './markup-and-page.ts';
import { MONEY } from './money.ts';
import { OTHER_PAGES } from './other-pages.ts';
import { PLATFORMS } from './platforms.ts';
import { STOCK } from './stock.ts';

export const EXAMPLES = [
  ...AMOUNTS,
  ...LAYOUTS,
  ...MARKUP_AND_PAGE,
  ...MONEY,
  ...PLATFORMS,
  ...STOCK,
  ...OTHER_PAGES,
];
