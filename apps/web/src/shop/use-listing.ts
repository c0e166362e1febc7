import type { SearchAnswer } from '@mannerly/products';
import { useLocation, useSearchParams } from 'wouter';
import { useApi, withQuery } from '../api/client.ts';

export const PAGE_SIZE = 24;

const ANY = /\S/;
const AMOUNT = /^\d{1,12}(\.\d{1,3})?$/;

/** The address's parameters, with what each may hold. One that holds anything else is ignored. */
const PARAMETERS = {
  q: ANY,
  category: /^[1-9]\d{0,8}$/,
  brand: ANY,
  store: ANY,
  currency: /^[A-Z]{3}$/,
  minPrice: AMOUNT,
  maxPrice: AMOUNT,
  inStock: /^true$/,
  condition: /^(new|used)$/,
  sort: /^(-?price|drop)$/,
  page: /^[1-9]\d{0,5}$/,
};

export type Choices = { [Name in keyof typeof PARAMETERS]?: string };
export type Listing = ReturnType<typeof useListing>;

/** The products that fit both what the page is about, which is `fixed`, and the visitor's choices in the address. */
export function useListing(fixed: Choices) {
  const [here] = useLocation();
  const [params] = useSearchParams();

  const chosen: Choices = Object.fromEntries(
    Object.entries(PARAMETERS).flatMap(([name, allowed]) => {
      const value = params.get(name)?.trim() ?? '';

      return allowed.test(value) && !(name in fixed) ? [[name, value]] : [];
    }),
  );
  const { page: pageText, ...filters } = { ...chosen, ...fixed };
  const page = Number(pageText ?? 1);
  const query = { ...filters, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE };
  const answer = useApi<SearchAnswer>(withQuery('/products', query));

  return {
    answer,
    fixed,
    chosen,
    page,
    /** The address with these changes. Any change but the page's leads back to the first page. */
    addressWith: (changes: Choices, path = here) =>
      withQuery(path, { ...chosen, page: undefined, ...changes }),
  };
}
