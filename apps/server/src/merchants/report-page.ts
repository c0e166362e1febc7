import { groupBy } from '@mannerly/platform';
import { type FeedReport, UPLOAD_LIMITS } from '@mannerly/merchants';
import { row } from '../bot/frame.ts';
import { type Markup, html } from '../bot/markup.ts';
import { uploadSection } from './front-page.ts';
import { problemIn } from './problems.ts';
import { type View, table, warning } from './view.ts';

function leftOutSection({ words: { report: words }, language }: View, { leftOutRows, leftOut }: FeedReport) {
  const reasons = [...groupBy(leftOutRows, ({ problem }) => problemIn(language, problem))].map(
    ([reason, rows]) =>
      html`<li><b>${reason}</b> ${words.rows} ${rows.map((each) => each.row).join(', ')}</li>`,
  );

  return html`<section id="left-out">
    <h2>${words.leftOut}</h2>
    <ul>
      ${reasons}
    </ul>
    ${leftOut > UPLOAD_LIMITS.namedRows && html`<p>${words.moreRows(leftOut - UPLOAD_LIMITS.namedRows)}</p>`}
    <p class="hint">${words.rowsAre}</p>
  </section>`;
}

function offerSections({ words, format }: View, { lacking, firstOffers }: FeedReport) {
  const advice = [...lacking]
    .filter(([, count]) => count > 0)
    .map(([lack, count]) => html`<li>${words.lacks[lack]} <b>${words.report.lacking(count)}</b></li>`);
  const offers = firstOffers.map((offer) => [offer.name ?? '', format.price(offer), offer.gtin ?? '–']);

  return html`<section id="advice">
      <h2>${words.report.improve}</h2>
      ${
        advice.length > 0
          ? html`<ul>
              ${advice}
            </ul>`
          : html`<p>${words.report.complete}</p>`
      }
    </section>
    <section>
      <h2>${words.report.first}</h2>
      ${table([words.shop.product, words.shop.price, 'GTIN'], offers)}
    </section>`;
}

export function reportPage(view: View, report: FeedReport): Markup {
  const { words, format, language, href } = view;

  return view.page(
    words.report.title,
    html`${warning(report.fault && `${words.report.fault} ${problemIn(language, report.fault)}`)}
      <dl class="card figures">
        ${row(words.report.offers, format.number(report.offers))}
        ${row(words.report.leftOut, format.number(report.leftOut))}
      </dl>
      ${report.leftOut > 0 && leftOutSection(view, report)}
      ${report.offers > 0 && offerSections(view, report)} ${uploadSection(view)}
      <p><a href="${href('/merchants')}">${words.back}</a></p>`,
  );
}
