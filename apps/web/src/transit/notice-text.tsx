import { Fragment, type ReactNode, createElement, useMemo } from 'react';
import { OutsideLink } from '../ui/text.tsx';

const KEPT = new Set(
  'p div ul ol li dl dt dd blockquote b strong i em u s sub sup table thead tbody tr td th'.split(' '),
);

function copyOf(node: Node): ReactNode {
  if (!(node instanceof HTMLElement)) return node instanceof Text ? node.data : null;

  const tag = node.localName;
  const children = [...node.childNodes].map(copyOf);
  const content = createElement(Fragment, null, ...children);

  if (tag === 'br' || tag === 'hr') return createElement(tag);
  if (tag === 'a') return <OutsideLink href={node.getAttribute('href')}>{content}</OutsideLink>;
  if (/^h\d$/.test(tag)) return createElement('h4', null, ...children);

  const spans =
    node instanceof HTMLTableCellElement ? { colSpan: node.colSpan, rowSpan: node.rowSpan } : null;

  return KEPT.has(tag) ? createElement(tag, spans, ...children) : content;
}

/** An operator's markup, rebuilt from a few plain elements, so that none of it is ever written into the page. */
export function NoticeText({ html }: { html: string }) {
  return useMemo(() => copyOf(new DOMParser().parseFromString(html, 'text/html').body), [html]);
}
