import { renderToStaticMarkup } from 'react-dom/server';
import { Router, type SsrContext } from 'wouter';
import { inLanguage } from '../addresses.ts';
import type { PageFacts, Report, Served } from '../api/served.ts';
import { type Language, firstKnown } from '../language/language.tsx';
import { Root } from '../root.tsx';
import type { RenderedPage, PageRequest } from './contract.ts';
import { documentOf } from './document.tsx';

/** An answer can lead a page to ask for more. What is still missing after this many rounds is left to the browser. */
const MOST_ROUNDS = 12;

interface Drawn {
  needed: Set<string>;
  status: number;
  facts?: PageFacts;
  movedTo?: string;
}

function draw({ pathname, search }: URL, language: Language, answers: Served['answers']) {
  const drawn: Drawn = { needed: new Set(), status: 200 };
  const router: SsrContext = {};
  const report: Report = {
    needs: (path) => drawn.needed.add(path),
    describe: (facts) => (drawn.facts = facts),
    fail: (status) => (drawn.status = status),
    moveTo: (path) => (drawn.movedTo = path),
  };

  const body = renderToStaticMarkup(
    <Router ssrPath={pathname} ssrSearch={search} ssrContext={router}>
      <Root served={{ answers, report }} language={language} />
    </Router>,
  );

  return { ...drawn, body, redirectTo: router.redirectTo };
}

/** Draws the page, fetches what it asked the API for, and draws it again until it asks for nothing new. */
export async function renderPage(template: string, request: PageRequest): Promise<RenderedPage> {
  const url = new URL(`http://site${request.url}`);
  const inAddress = firstKnown([url.searchParams.get('lang')]);
  const language = inAddress ?? firstKnown(request.languages) ?? 'en';
  const answers: Served['answers'] = {};
  let page = draw(url, language, answers);

  for (let round = 0; page.needed.size > 0 && round < MOST_ROUNDS; round++) {
    await Promise.all([...page.needed].map(async (path) => (answers[path] = await request.ask(path))));
    page = draw(url, language, answers);
  }

  if (page.movedTo) return { status: 301, location: page.movedTo + url.search };
  if (page.redirectTo) return { status: 302, location: inLanguage(page.redirectTo, inAddress) };

  const place = { origin: request.origin, path: page.facts?.path ?? url.pathname, language, inAddress };

  return { status: page.status, ...documentOf(template, { ...page, ...place, answers }) };
}
