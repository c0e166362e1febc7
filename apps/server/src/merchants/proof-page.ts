import { type MerchantLink, type Proof, codeOf } from '@mannerly/merchants';
import { type Markup, html } from '../bot/markup.ts';
import { type View, warning } from './view.ts';

/** What a private link shows until its code is seen, and again once the code has gone. */
export function proofPage(view: View, path: string, link: MerchantLink, proof: Proof | null): Markup {
  const words = view.words.proof;

  return view.page(
    words.title,
    html`${proof && warning(proof.state === 'missing' ? words.missing(proof.nextReadAt) : words.unreadable)}
      <section class="card">
        <p>${words.add} <b>${link.origin}/robots.txt</b></p>
        <pre><code># mannerly-verification: ${codeOf(link)}</code></pre>
        <p class="hint">${words.own}</p>
        <form method="post" action="${view.href(path)}">
          <button name="action" value="check">${words.check}</button>
        </form>
      </section>
      <p>${words.keep}</p>
      <p><a href="${view.href('/bot')}">${view.words.aboutBots}</a></p>`,
    path,
  );
}
