import { renderToStaticMarkup } from 'react-dom/server';
import { inLanguage } from '../addresses.ts';
import type { Site } from '../api/answers.ts';
import { ANSWERS_ID, type PageFacts, type Served } from '../api/served.ts';
import { LANGUAGES, type Language } from '../language/language.tsx';
import { fullTitle } from '../ui/text.tsx';

interface Page {
  body: string;
  status: number;
  facts?: PageFacts;
  answers: Served['answers'];
  origin: string;
  /** The canonical address, less its origin and language. */
  path: string;
  language: Language;
  inAddress: Language | undefined;
}

const LOCALES: Record<Language, string> = { en: 'en_GB', pl: 'pl_PL', tr: 'tr_TR' };
/** Colours and sizes. Nothing in it can end a rule or name an address. */
const PLAIN_STYLE = /^([\w\s#:;.,%-]|var\(--[\w-]+\))*$/;

/** With no `<` in it, outside text can neither end the element nor open a comment. */
function jsonElement(attributes: string, value: unknown): string {
  return `<script ${attributes}>${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`;
}

/** The content security policy forbids `style` attributes, so they become one style sheet. React escapes all other quotes. */
function liftStyles(body: string): { body: string; styles: string } {
  const numbers = new Map<string, number>();
  const lifted = body.replaceAll(/ style="([^"<>]*)"/g, (_, style: string) => {
    if (!PLAIN_STYLE.test(style)) return '';
    if (!numbers.has(style)) numbers.set(style, numbers.size);

    return ` data-style="${numbers.get(style)}"`;
  });
  const rules = [...numbers].map(([style, number]) => `#root [data-style="${number}"]{${style}}`);

  return { body: lifted, styles: rules.join('') };
}

function Head({ facts, status, answers, origin, path, language, inAddress }: Page) {
  const { name = 'Mannerly', logo } = (answers['/site']?.body ?? {}) as Partial<Site>;
  const title = fullTitle(facts?.title, name);
  if (!facts || status !== 200) return <title>{title}</title>;

  const address = (code?: string) => origin + inLanguage(path, code);
  const description = facts.description ?? title;
  const openGraph = {
    type: 'website',
    site_name: name,
    title: facts.title,
    description,
    url: address(inAddress),
    image: facts.image ?? new URL(logo ?? '/icon-512.png', origin).href,
    locale: LOCALES[language],
  };

  return (
    <>
      <title>{title}</title>
      <meta name="description" content={description} />
      {facts.isUnlisted && <meta name="robots" content="noindex" />}
      <link rel="canonical" href={address(inAddress)} />
      {Object.keys(LANGUAGES).map((code) => (
        <link key={code} rel="alternate" hrefLang={code} href={address(code)} />
      ))}
      <link rel="alternate" hrefLang="x-default" href={address()} />
      {Object.entries(openGraph).map(([property, content]) => (
        <meta key={property} property={`og:${property}`} content={content} />
      ))}
    </>
  );
}

/** Fills the built index.html with a drawn page. */
export function documentOf(template: string, page: Page): { html: string; styles: string } {
  const { body, styles } = liftStyles(page.body);
  const things = page.facts?.things?.((path) => page.origin + inLanguage(path, page.inAddress)) ?? [];
  const head = [
    renderToStaticMarkup(<Head {...page} />).replaceAll(' hrefLang="', ' hreflang="'),
    ...things.map((thing) =>
      jsonElement('type="application/ld+json"', { '@context': 'https://schema.org', ...thing }),
    ),
    styles && `<style>${styles}</style>`,
  ];
  const answers = jsonElement(`id="${ANSWERS_ID}" type="application/json"`, page.answers);

  // Functions, because `$` has a meaning in a replacement that is given as text.
  const html = template
    .replace('<html lang="en">', `<html lang="${page.language}">`)
    .replace('<title>Mannerly</title>', () => head.join(''))
    .replace('<div id="root"></div>', () => `<div id="root">${body}</div>${answers}`);

  return { html, styles };
}
