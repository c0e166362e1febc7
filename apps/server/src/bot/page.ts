import { BOTS, type Bot, type Identity, userAgent } from '@mannerly/platform';
import { DIRECTORY_PATH } from '@mannerly/fetcher';
import type { Operator } from '@mannerly/sources';
import { figuresIn } from './figures.ts';
import { type Language, framed, row } from './frame.ts';
import { type Markup, html } from './markup.ts';
import { type Words, en } from './words-en.ts';
import { pl } from './words-pl.ts';
import { tr } from './words-tr.ts';

const WORDS = { en, pl, tr };

export interface BotFacts {
  identities: Record<Bot, Identity>;
  operator: Operator;
  contact: string | null;
  environment: string;
  /** The origin that publishes our keys, if requests are signed. */
  signedFrom: string | null;
}

function link(address: string) {
  return html`<a
    href="${/^https?:\/\//.test(address) ? address : `mailto:${address.replace(/^mailto:/, '')}`}"
    >${address}</a
  >`;
}

function contactSection(words: Words, { operator, contact }: BotFacts) {
  const address = operator.email ?? contact;

  return html`<section class="card" id="contact">
    <h2>${words.contact}</h2>
    <dl>
      ${row(words.runBy, operator.name)} ${address && row(words.write, link(address))}
      ${row(words.replyWithin, operator.replyWithin)}
    </dl>
    <p>${contact ? words.obey : words.noContact}</p>
  </section>`;
}

function botSection(words: Words, bot: Bot, facts: BotFacts) {
  const about = words.bots[bot];
  const topics = Object.keys(words.rows) as (keyof Words['rows'])[];

  return html`<section class="card" id="${bot}">
    <h2>${about.title}</h2>
    <pre aria-label="User-Agent"><code>${userAgent(facts.identities[bot], facts)}</code></pre>
    <dl>${topics.map((topic) => row(words.rows[topic], about[topic]))}</dl>
  </section>`;
}

function verifySection(words: Words, { signedFrom }: BotFacts) {
  const signed = html`<p>${words.signed}</p>
    <pre><code>Signature-Agent: "${signedFrom}"</code></pre>
    <p>${words.verifySteps}</p>
    <p>${link(signedFrom + DIRECTORY_PATH)}</p>`;

  return html`<section id="verify">
    <h2>${words.verify}</h2>
    ${signedFrom ? signed : html`<p>${words.unsigned}</p>`}
  </section>`;
}

function robotsSection(words: Words, { identities }: BotFacts) {
  const agents = BOTS.map((bot) => `User-agent: ${identities[bot].name}`);
  const recipes = [
    { title: words.slow, lines: [agents[0], 'Crawl-delay: 10'] },
    { title: words.exclude, lines: [agents[0], 'Disallow: /outlet/'] },
    { title: words.block, lines: [...agents, 'Disallow: /'] },
  ];

  return html`<section id="robots">
    <h2>${words.robots}</h2>
    <p>${words.robotsLead} ${words.ownGroup}</p>
    ${recipes.map(
      ({ title, lines }) =>
        html`<h3>${title}</h3>
          <pre><code>${lines.join('\n')}</code></pre>`,
    )}
  </section>`;
}

/** The page for site owners. */
export function botPage(language: Language, facts: BotFacts): Markup {
  const words: Words = WORDS[language](figuresIn(language));

  return framed(
    { language, title: words.title, operatorName: facts.operator.name, path: '/bot' },
    html`<p class="lead">${words.lead}</p>
      ${contactSection(words, facts)}
      <section>
        <h2>${words.everyBot}</h2>
        <ul>
          ${words.promises.map((promise) => html`<li>${promise}</li>`)}
        </ul>
      </section>
      ${BOTS.map((bot) => botSection(words, bot, facts))} ${verifySection(words, facts)}
      ${robotsSection(words, facts)}
      <section id="feed">
        <h2>${words.feed}</h2>
        <p>${words.feedText}</p>
        <p><a href="/merchants?lang=${language}">${words.merchants}</a></p>
      </section>`,
  );
}
