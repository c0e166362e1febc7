import type { Statement } from '../notice.ts';
import type { Entry } from '../reading/entry.ts';
import type { WordingRules } from '../rules.ts';
import { currentText, paragraphsOf, squeeze, writtenText } from '../text/paragraphs.ts';
import { breadthOf } from './breadth.ts';
import { saysEnded } from './ending.ts';
import { lineFinder } from './lines.ts';

export type Interpreter = (entry: Pick<Entry, 'link' | 'titleHtml' | 'summaryHtml' | 'html'>) => Statement;

const LONGEST_HEADLINE = 300;

/** Turns a source's entries into statements. The words pass through untouched. */
export function interpreter(rules: WordingRules = {}): Interpreter {
  const finder = lineFinder(rules);

  return ({ link, titleHtml, summaryHtml, html }) => {
    const [titled, paragraphs] = [paragraphsOf(titleHtml), paragraphsOf(html)];
    const [text, current] = [writtenText(paragraphs), currentText(paragraphs)];
    const summary = summaryHtml === html ? current : currentText(paragraphsOf(summaryHtml));
    const title = squeeze(currentText(titled));

    const listsLines = finder.listedIn(title) !== null;
    const opening = (summary || current).split('\n')[0]!;
    const headline =
      (listsLines || !title) && opening && opening.length <= LONGEST_HEADLINE ? opening : title;
    // A first line of the text is no headline, even where it has to stand in for one.
    const isLabelled = listsLines && summary === headline;
    const { lines, modes } = finder.affected({
      title,
      headline,
      text: current.startsWith(summary) ? current : `${summary}\n${current}`,
      superseded: text.replaceAll('~~', ''),
    });
    // A notice about everything may go on to name lines as examples, or as exceptions.
    const broad =
      finder.affected({ title, headline, text: '' }).lines.length > 0
        ? []
        : breadthOf(headline, lines.length > 0 ? '' : current);

    return {
      url: link,
      title: squeeze(writtenText(titled)) || headline,
      summary: summary || null,
      text,
      html,
      lines,
      modes: [...new Set([...modes, ...broad.flatMap(({ mode }) => mode ?? [])])],
      stops: [],
      affects: [...broad, ...lines.map((line) => ({ line }))],
      periods: [],
      communicationPeriods: [],
      translations: [],
      headline,
      ended: saysEnded(
        { headlines: isLabelled ? [title, headline] : [title], summary, text: current },
        rules.ended,
      ),
    };
  };
}
