import { type Evidence, type PageContext, gatherEvidence } from '../../packages/page-reader/src/evidence.ts';
import { EXAMPLES } from '../../packages/page-reader/src/examples/index.ts';
import { excerptsOf } from '../../packages/page-reader/src/html/excerpt.ts';
import { judgeProduct } from '../../packages/page-reader/src/judge-product.ts';
import { judgeKind } from '../../packages/page-reader/src/page-kind.ts';
import { type Candidate, candidatesFor, viewsOf } from '../../packages/page-reader/src/price/candidates.ts';
import { looksLike } from '../../packages/page-reader/src/price/neighbours.ts';
import { ADDRESS } from '../../packages/page-reader/src/sample-pages.ts';
import { type Features, noticed } from '../../packages/page-reader/src/scoring/scorer.ts';
import type { Labels, SavedPage } from '../accuracy/saved-pages.ts';
import { withStaleMarkup, withoutMarkup, withoutScripts, withoutShown } from './altered-pages.ts';
import { GUESSES, type Question } from './fit.ts';

/** How much each kind of page counts. Altered copies count less, roughly as such pages are rarer. */
const TRUST = {
  saved: 1,
  example: 0.5,
  noMarkup: 0.5,
  noScripts: 0.3,
  notShown: 0.3,
  onlyScripts: 0.3,
  noPrice: 0.1,
  stale: 0.05,
};

/** Features are found with the first guesses, so that no fitted weight carries one page's label to another. */
const evidenceIn = (bytes: Buffer, context: PageContext) =>
  gatherEvidence(excerptsOf(bytes, null).at('whole'), context, { weights: GUESSES, thorough: true });

const yesOrNo = (features: Features, isYes: boolean) => [
  { views: [noticed(features)], right: isYes },
  { views: [{}], right: !isYes },
];

/** Where no candidate is a right price, the right answer is to give none. */
function priceAnswers(candidates: Candidate[], prices: number[]): Question['answers'] {
  const isRight = ({ amount }: Candidate) => amount !== null && prices.includes(Number(amount));
  const isFound = candidates.some(isRight);

  return candidates.map((candidate) => ({
    views: viewsOf(candidate).map((view) => ({ ...noticed(view), ...noticed(candidate.features) })),
    right: isFound ? isRight(candidate) : candidate.amount === null,
  }));
}

function ask(evidence: Evidence, labels: Partial<Labels>, shop: string | null, trust: number): Question[] {
  const { isProduct, prices, soldOut } = labels;
  const questions: Question[] = [];
  const add = (scorer: Question['scorer'], versions: Question['answers'][]) =>
    questions.push(...versions.map((answers) => ({ scorer, shop, trust: trust / versions.length, answers })));

  if (isProduct !== undefined) {
    // Many shops' addresses say nothing of the page.
    const { features } = judgeKind(evidence);
    const pathless = { ...features, productPath: false, listPath: false, priceAndId: false };
    add('kind', [yesOrNo(features, isProduct), yesOrNo(pathless, isProduct)]);
  }
  if (isProduct === false) return questions;

  const { variants, stock, price } = judgeProduct(evidence);
  if (soldOut !== undefined) add('stock', [yesOrNo(stock.features, soldOut)]);
  if (!prices) return questions;

  // Most pages are read without their scripts, so the weights must hold either way.
  const quick = candidatesFor(variants, evidence, {
    soldOut: stock.availability === 'out_of_stock',
    scripts: 'none',
  });
  const versions = quick.some(({ amount }) => prices.includes(Number(amount)))
    ? [price.candidates, quick]
    : [price.candidates];

  add(
    'price',
    versions.map((candidates) => priceAnswers(candidates, prices)),
  );

  return questions;
}

/** The price that a page both states in markup and shows by its title, which is then right without a label. */
export function agreedPrice({ bytes, url }: SavedPage, evidence = evidenceIn(bytes, { url })): string | null {
  const { price } = judgeProduct(evidence).variants.main;
  const isShown = evidence.visible.prices.some(
    ({ amount, role, features }) =>
      amount === price &&
      role === 'current' &&
      !features.hidden &&
      !features.replaced &&
      !features.withoutTax,
  );

  return isShown ? price : null;
}

function questionsAbout(page: SavedPage): Question[] {
  const { url, shop, isProduct, soldOut } = page;
  const html = page.bytes.toString('latin1');
  const evidence = evidenceIn(page.bytes, { url });
  const askOf = (copy: string, labels: Partial<Labels>, trust: number) =>
    copy === html ? [] : ask(evidenceIn(Buffer.from(copy, 'latin1'), { url }), labels, shop, trust);

  const agreed = isProduct ? agreedPrice(page, evidence) : null;
  const prices = page.prices ?? (agreed ? [Number(agreed)] : undefined);
  const shown = evidence.visible.prices.filter(({ amount }) => prices?.includes(Number(amount)));
  const questions = ask(evidence, { isProduct, prices: page.prices, soldOut }, shop, TRUST.saved);

  const stripped = withoutMarkup(html);
  if (!isProduct) return [...questions, ...askOf(stripped, { isProduct }, TRUST.noMarkup)];
  if (shown.length === 0) return questions;

  questions.push(
    ...askOf(stripped, { isProduct, prices, soldOut }, TRUST.noMarkup),
    ...askOf(withoutScripts(stripped), { prices }, TRUST.noScripts),
  );

  // A script that draws the price draws its earlier price too, and those of the other variants.
  const drawn = evidence.visible.prices.filter((price) => shown.some((right) => looksLike(price, right)));
  const undrawn = withoutShown(html, [
    ...new Set(drawn.flatMap(({ amount, former }) => [amount, former ?? amount])),
  ]);
  const unmarked = withoutMarkup(undrawn);
  questions.push(
    ...askOf(unmarked, { prices }, TRUST.onlyScripts),
    ...askOf(withoutScripts(unmarked), { prices }, TRUST.noPrice),
  );
  if (!agreed || !prices?.includes(Number(agreed))) return questions;

  const stale = (Math.round(Number(agreed) * (html.length % 2 === 0 ? 1.12 : 0.9)) + 0.99).toFixed(2);
  return questions.concat(
    askOf(undrawn, { prices }, TRUST.notShown),
    askOf(withStaleMarkup(html, agreed, stale), { prices }, TRUST.stale),
  );
}

/** All that the scorers are fitted on: the saved pages, altered copies of them, and the written examples. */
export function questionsFrom(pages: SavedPage[]): Question[] {
  const written = EXAMPLES.flatMap(({ html, offer }) => {
    const labels = {
      isProduct: offer !== null,
      prices:
        offer?.price === undefined
          ? undefined
          : [offer.price].flatMap((price) => (price ? Number(price) : [])),
      soldOut: offer?.availability && offer.availability === 'out_of_stock',
    };

    return ask(evidenceIn(Buffer.from(html), { url: ADDRESS }), labels, null, TRUST.example);
  });

  // A shop's pages share a template, so its tenth teaches less than another shop's first.
  const pagesOf = (shop: string | null) => pages.filter((page) => page.shop === shop).length;
  const saved = pages
    .filter((page) => !page.mislabelled)
    .flatMap(questionsAbout)
    .map((question) => ({
      ...question,
      trust: question.trust * Math.min(1, Math.sqrt(2 / pagesOf(question.shop))),
    }));

  return [...saved, ...written];
}
