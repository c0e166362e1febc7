import { escapeUTF8 } from 'entities';

export interface Markup {
  markup: string;
}

type Part = Markup | string | number | false | null | undefined | Part[];

function written(part: Part): string {
  if (Array.isArray(part)) return part.map(written).join('');
  if (part === false || part == null) return '';

  return typeof part === 'object' ? part.markup : escapeUTF8(String(part));
}

/** A template in which every value is text, unless it came from this tag itself. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: strings }, ...parts.map(written)) };
}
