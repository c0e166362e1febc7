import { FEED_SAMPLES } from '@mannerly/merchants';
import { type Markup, html } from '../bot/markup.ts';
import { type View, addressField, warning } from './view.ts';

export function uploadSection({ words: { upload }, href }: View) {
  return html`<section class="card" id="check">
    <h2>${upload.title}</h2>
    <p>${upload.text}</p>
    <form method="post" action="${href('/merchants/report')}" enctype="multipart/form-data">
      <label>${upload.file} <input type="file" name="file" required /></label>
      ${addressField(upload.address, 'shop', { required: false })}
      <label>${upload.currency} <input name="currency" maxlength="3" autocapitalize="characters" /></label>
      <button>${upload.send}</button>
    </form>
  </section>`;
}

export function frontPage(view: View, problem?: string): Markup {
  const { words, href } = view;
  const samples = Object.entries(FEED_SAMPLES).map(
    ([name, sample]) =>
      html`<details>
        <summary>${name}</summary>
        <pre tabindex="0"><code>${sample}</code></pre>
      </details>`,
  );

  return view.page(
    words.title,
    html`<p class="lead">${words.lead}</p>
      ${warning(problem)}
      <section class="card" id="start">
        <h2>${words.start.title}</h2>
        <p>${words.start.text}</p>
        <form method="post" action="${href('/merchants/links')}">
          ${addressField(words.start.address, 'shop')}
          <button>${words.start.send}</button>
        </form>
      </section>
      ${uploadSection(view)}
      <section id="formats">
        <h2>${words.formats.title}</h2>
        <p>${words.formats.text}</p>
        <p>${words.formats.platforms}</p>
        <div>${samples}</div>
      </section>
      <p><a href="${href('/bot')}">${words.aboutBots}</a></p>`,
  );
}
