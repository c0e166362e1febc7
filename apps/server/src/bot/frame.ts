import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Markup, html } from './markup.ts';

const LANGUAGES = {
  en: { name: 'English', home: 'Home' },
  pl: { name: 'Polski', home: 'Strona główna' },
  tr: { name: 'Türkçe', home: 'Ana sayfa' },
};

export type Language = keyof typeof LANGUAGES;

export interface Frame {
  language: Language;
  title: string;
  operatorName: string | undefined;
  /** Where the links to other languages lead. */
  path: string;
}

/** The one named by `?lang=`, or else the first of the browser's that we have. */
export function languageOf({ query, headers }: FastifyRequest): Language {
  const wishes = `${(query as { lang?: string }).lang},${headers['accept-language']}`;
  const codes = wishes.split(',').map((wish) => wish.trim().slice(0, 2).toLowerCase());

  return codes.find((code): code is Language => Object.hasOwn(LANGUAGES, code)) ?? 'en';
}

/** A term and its value in a `<dl>`, or nothing if there is no value. */
export function row(term: string, value: Markup | string | undefined) {
  return (
    value &&
    html`<div>
      <dt>${term}</dt>
      <dd>${value}</dd>
    </div>`
  );
}

/** A whole page for site owners or merchants: plain HTML, with no script. */
export function framed({ language, title, operatorName = 'Mannerly', path }: Frame, content: Markup): Markup {
  const languages = Object.entries(LANGUAGES).map(
    ([code, { name }]) =>
      html`<a href="${path}?lang=${code}" lang="${code}" aria-current="${String(code === language)}"
        >${name}</a
      >`,
  );

  return html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} · ${operatorName}</title>
        <link rel="icon" href="/icon.svg" />
        <link rel="stylesheet" href="/bot.css" />
      </head>
      <body>
        <header>
          <a class="brand" href="/" title="${LANGUAGES[language].home}"
            ><img src="/icon.svg" alt="" />${operatorName}</a
          >
          <nav>${languages}</nav>
        </header>
        <main>
          <h1>${title}</h1>
          ${content}
        </main>
      </body>
    </html>`;
}

export function sendPage(reply: FastifyReply, page: Markup): FastifyReply {
  return reply.type('text/html; charset=utf-8').header('vary', 'accept-language').send(page.markup);
}
