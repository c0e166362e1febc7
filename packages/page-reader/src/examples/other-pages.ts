import { TITLE, box, cards, page } from '../sample-pages.ts';
import { type Example, alike } from './example.ts';

/** Pages that are no product’s. */
export const OTHER_PAGES: Example[] = [
  ...alike('there is no offer in a list with', null, (markup) => page(TITLE + markup), [
    ['a price in its introduction', `<p>Our kettles start at $19.99</p><ul>${cards(9)}</ul>`],
    ['a price filter', `${box('price-range', '<b>$10</b> - <b>$90</b>')}<ul>${cards(9)}</ul>`],
    ['a stock filter', `<a href="?stock=0">Out of stock</a><ul>${cards(9)}</ul>`],
    ['no pictures', `<ul>${cards(3).replaceAll(/<img[^>]*>/g, '')}</ul>`],
  ]),
];
