import { type Queryable, readValue } from '@mannerly/db';
import type { Operator } from '@mannerly/sources';
import type { FastifyRequest } from 'fastify';
import { framed, languageOf } from '../bot/frame.ts';
import { type Markup, html } from '../bot/markup.ts';
import { formatsIn } from './formats.ts';
import { en } from './words-en.ts';
import { pl } from './words-pl.ts';
import { tr } from './words-tr.ts';

const WORDS = { en, pl, tr };

/** What every merchants' page is written with, in the visitor's language. */
export async function viewFor(db: Queryable, request: FastifyRequest) {
  const language = languageOf(request);
  const format = formatsIn(language);
  const operatorName = (await readValue<Operator>(db, 'operator'))?.name;

  return {
    language,
    format,
    words: WORDS[language](format),
    /** One of our paths, keeping the language. */
    href: (path: string) => `${path}?lang=${language}`,
    /** `path` is where the same page is in another language. */
    page: (title: string, content: Markup, path = '/merchants') =>
      framed({ language, title, operatorName, path }, content),
  };
}

export type View = Awaited<ReturnType<typeof viewFor>>;

export function warning(text: string | false | null | undefined) {
  return text && html`<p class="warning" role="alert">${text}</p>`;
}

export function addressField(label: string, name: string, { required = true } = {}) {
  return html`<label
    >${label}
    <input
      name="${name}"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      maxlength="2000"
      ${required && 'required'}
    />
  </label>`;
}

export function table(titles: string[], rows: (Markup | string)[][]) {
  return html`<table>
    <thead>
      <tr>
        ${titles.map((title) => html`<th>${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (cells) =>
          html`<tr>
            ${cells.map((cell) => html`<td>${cell}</td>`)}
          </tr>`,
      )}
    </tbody>
  </table>`;
}
