import { type ChildNode, isTag, isText } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { Fragment, type ReactNode, createElement, useMemo } from 'react';
import { OutsideLink } from '../ui/text.tsx';

const KEPT = new Set(
  'p div ul ol li dl dt dd blockquote b strong i em u s sub sup table thead tbody tr td th'.split(' '),
);

function copyOf(node: ChildNode): ReactNode {
  if (!isTag(node)) return isText(node) ? node.data : null;

  const { name: tag, attribs } = node;
  const children = node.children.map(copyOf);
  const content = createElement(Fragment, null, ...children);

  if (tag === 'br' || tag === 'hr') return createElement(tag);
  if (tag === 'a') return <OutsideLink href={attribs.href}>{content}</OutsideLink>;
  if (/^h\d$/.test(tag)) return createElement('h4', null, ...children);

  const spans = /^t[dh]$/.test(tag) ? { colSpan: attribs.colspan, rowSpan: attribs.rowspan } : null;

  return KEPT.has(tag) ? createElement(tag, spans, ...children) : content;
}

/** An operator's markup, rebuilt from a few plain elements, so that none of it is ever written into the page. */
export function NoticeText({ html }: { html: string }) {
  return useMemo(() => createElement(Fragment, null, ...parseDocument(html).children.map(copyOf)), [html]);
}
