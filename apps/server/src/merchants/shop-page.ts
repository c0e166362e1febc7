import { SECOND } from '@mannerly/platform';
import type { MerchantRequest, Proof, ShopRecord } from '@mannerly/merchants';
import { row } from '../bot/frame.ts';
import { type Markup, html } from '../bot/markup.ts';
import { type View, addressField, table, warning } from './view.ts';

export interface Shop extends ShopRecord {
  /** The private link's path. */
  path: string;
  proof: Proof;
  now: Date;
}

const MOST_CLICKED = 10;

function form({ href }: View, { path }: Shop, action: string, label: string, fields?: Markup) {
  return html`<form method="post" action="${href(path)}">
    ${fields} <button name="action" value="${action}">${label}</button>
  </form>`;
}

function requestState({ words }: View, { requests }: Shop, kind: MerchantRequest['kind']) {
  const request = requests.find((each) => each.kind === kind);

  return (
    request &&
    html`<p class="request ${request.state}">
      <b>${words.shop.states[request.state]}</b> ${request.url}
      ${request.note && html`<q>${request.note}</q>`}
    </p>`
  );
}

function recordSection({ words: { shop: words }, format }: View, { conduct, now }: Shop) {
  const { outcomes, notModifiedShare, backOffs } = conduct;
  const awayUntil = new Date(Math.max(0, ...backOffs.map(({ until }) => +until)));

  return html`<section class="card" id="record">
    <h2>${words.record}</h2>
    <dl class="figures">
      ${row(words.requests, format.number(conduct.requests))}
      ${row(words.bytes, format.megabytes(conduct.bytes))}
      ${row(words.atOnce, format.number(conduct.peakConcurrency))}
      ${notModifiedShare !== null && row(words.notModified, format.share(notModifiedShare))}
      ${row(words.refused, format.number(outcomes.refused ?? 0))}
      ${row(words.failed, format.number(outcomes.failed ?? 0))}
      ${awayUntil > now && row(words.awayUntil, format.time(awayUntil))}
    </dl>
  </section>`;
}

function offersSection({ words: { shop: words }, format, href }: View, { offers, feeds, path }: Shop) {
  const rows = offers.shown.map((offer) => [
    html`<a href="/products/${String(offer.productId)}">${offer.name ?? offer.url}</a>`,
    format.price(offer),
    format.time(offer.seenAt),
  ]);

  return html`<section class="card" id="offers">
    <h2>${words.offers}</h2>
    ${warning(feeds.some(({ failures }) => failures > 0) && words.feedFails)}
    <dl class="figures">
      ${row(words.listed, format.number(offers.count))}
      ${feeds.map(({ succeededAt }) => row(words.feedRead, succeededAt ? format.time(succeededAt) : words.never))}
    </dl>
    ${rows.length > 0 && table([words.product, words.price, words.seen], rows)}
    ${offers.next !== null && html`<a href="${href(path)}&amp;after=${String(offers.next)}#offers">${words.more}</a>`}
  </section>`;
}

function trafficSection({ words: { shop: words }, format }: View, { clicks: { days, offers } }: Shop) {
  const total = days.reduce((sum, { clicks }) => sum + clicks, 0);
  const byDay = days.toReversed().map(({ day, clicks }) => [format.day(day), format.number(clicks)]);
  const byOffer = offers
    .slice(0, MOST_CLICKED)
    .map(({ name, clicks }) => [name ?? '–', format.number(clicks)]);

  return html`<section class="card" id="traffic">
    <h2>${words.traffic}</h2>
    <dl class="figures">${row(words.allClicks, format.number(total))}</dl>
    ${total > 0 && [table([words.product, words.clicks], byOffer), table([words.day, words.clicks], byDay)]}
  </section>`;
}

function limitsSection(view: View, shop: Shop) {
  const words = view.words.shop;
  const { delayMs, excluded } = shop.conduct;
  const delayField = html`<label
    >${words.delay}
    <input name="value" type="number" min="0" step="any" value="${delayMs / SECOND}" required />
  </label>`;
  const pathsField = html`<label
    >${words.paths}
    <textarea name="value" rows="2" placeholder="/outlet/" autocapitalize="off" required></textarea>
  </label>`;
  const exclusions = excluded.map((path) =>
    form(
      view,
      shop,
      'include',
      words.include,
      html`<code>${path}</code><input type="hidden" name="value" value="${path}" />`,
    ),
  );

  return html`<section class="card" id="limits">
    <h2>${words.limits}</h2>
    <p>${words.atOnceText}</p>
    ${delayMs > 0 && html`<p class="request approved">${words.delayIs(delayMs / SECOND)}</p>`}
    ${form(view, shop, 'slow', words.setDelay, delayField)}
    ${form(view, shop, 'exclude', words.exclude, pathsField)}
    ${
      exclusions.length > 0 &&
      html`<h3>${words.excluded}</h3>
        <div class="excluded">${exclusions}</div>`
    }
    <p>${words.stopText}</p>
    ${form(view, shop, 'stop', words.stop)}
  </section>`;
}

function namingSection(view: View, shop: Shop) {
  const words = view.words.shop;
  const forms = (['feed', 'sitemap'] as const).map((kind) => [
    requestState(view, shop, kind),
    form(view, shop, kind, words.send[kind], addressField(words.addressOf[kind], 'value')),
  ]);

  return html`<section class="card" id="name">
    <h2>${words.name}</h2>
    <p>${words.nameText}</p>
    ${forms}
  </section>`;
}

function stoppedSection(view: View, shop: Shop) {
  return html`<section class="card" id="limits">
    <h2>${view.words.shop.stopped}</h2>
    ${requestState(view, shop, 'resume')} ${form(view, shop, 'resume', view.words.shop.resume)}
  </section>`;
}

export function shopPage(view: View, shop: Shop, problem?: string): Markup {
  const words = view.words.shop;
  const sections = shop.conduct.stopped
    ? [stoppedSection, recordSection]
    : [recordSection, limitsSection, namingSection, offersSection, trafficSection];
  const isUnconfirmed = shop.proof.state === 'unconfirmed' && !shop.conduct.stopped;

  return view.page(
    shop.conduct.host,
    html`<p class="hint">${words.private}</p>
      ${warning(problem ?? (isUnconfirmed && words.unconfirmed))}
      ${sections.map((section) => section(view, shop))}
      <p><a href="${view.href('/merchants')}">${view.words.back}</a></p>`,
    shop.path,
  );
}
