import { Parser } from 'htmlparser2';
import { BLOCKS } from './sanitise.ts';

/** One line of a notice's text. */
export interface Paragraph {
  /** As written, with struck-out passages between `~~` marks. */
  text: string;
  /** Without the struck-out passages. */
  current: string;
  /** A horizontal rule stands right before it. */
  afterRule: boolean;
  /** Where its words are in the markup. */
  start: number;
  end: number;
}

interface Run {
  text: string;
  struck: boolean;
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function marked({ text, struck }: Run): string {
  return struck ? squeezeInside(text).replace(/\S(.*\S)?/, '~~$&~~') : text;
}

function squeezeInside(text: string): string {
  return text.replace(/\s+/g, ' ');
}

/** Takes sanitised markup. */
export function paragraphsOf(html: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let runs: Run[] = [];
  let [start, end, strikes] = [0, 0, 0];
  let afterRule = false;

  function add(text: string) {
    const last = runs.at(-1);
    const struck = strikes > 0;

    if (last && (last.struck === struck || (last.struck && !text.trim()))) last.text += text;
    else runs.push({ text, struck });
  }

  function finish() {
    const text = squeeze(runs.map(marked).join(''));
    const current = squeeze(runs.map((run) => (run.struck ? ' ' : run.text)).join(''));

    if (text) {
      paragraphs.push({ text, current, afterRule, start, end });
      afterRule = false;
    }
    runs = [];
  }

  const parser = new Parser({
    onopentag(name) {
      if (BLOCKS.has(name)) finish();

      if (name === 'hr') afterRule = true;
      else if (name === 's') strikes++;
      else if (/^t[dh]$/.test(name) && runs.some((run) => run.text.trim())) add(' | ');
    },
    onclosetag(name) {
      if (BLOCKS.has(name)) finish();
      else if (name === 's') strikes--;
    },
    ontext(text) {
      if (runs.length === 0) start = parser.startIndex;
      end = parser.endIndex + 1;
      add(text);
    },
  });

  parser.end(html);
  finish();

  return paragraphs;
}

export function writtenText(paragraphs: Paragraph[]): string {
  return paragraphs.map((paragraph) => paragraph.text).join('\n');
}

export function currentText(paragraphs: Paragraph[]): string {
  return paragraphs.flatMap((paragraph) => paragraph.current || []).join('\n');
}
