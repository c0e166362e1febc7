import { type ReactNode, useEffect } from 'react';
import { type PageFacts, useReport } from '../api/served.ts';
import { useSiteName } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

/** Addresses come from shops and feeds, so nothing but a web address is ever followed or loaded. */
export function webAddress(address: string | null | undefined): string | undefined {
  return address && /^https?:\/\//i.test(address) ? address : undefined;
}

export function OutsideLink(props: {
  href: string | null | undefined;
  className?: string;
  children: ReactNode;
}) {
  const href = webAddress(props.href);

  return href ? <a {...props} href={href} target="_blank" rel="noreferrer nofollow" /> : props.children;
}

export function Licence({ licence }: { licence: { name: string; url?: string | null } | null }) {
  const { t } = useLanguage();

  return (
    licence && (
      <span>
        {t.site.licence}: <OutsideLink href={licence.url}>{licence.name}</OutsideLink>
      </span>
    )
  );
}

export function fullTitle(title: string | undefined, site: string): string {
  return title ? `${title} · ${site}` : site;
}

export function usePageFacts(facts: PageFacts): void {
  const title = fullTitle(facts.title, useSiteName());
  useReport()?.describe(facts);

  useEffect(() => {
    document.title = title;
  }, [title]);
}

export function useTitle(title: string): void {
  usePageFacts({ title });
}

interface PageHeadProps extends Pick<PageFacts, 'title' | 'path' | 'isUnlisted'> {
  lead?: ReactNode;
  mark?: ReactNode;
  children?: ReactNode;
}

export function PageHead(props: PageHeadProps) {
  usePageFacts({ ...props, description: typeof props.lead === 'string' ? props.lead : undefined });

  return (
    <header className="page-head">
      {props.mark}
      <div className="grow">
        <h1>{props.title}</h1>
        {props.lead && <p>{props.lead}</p>}
      </div>
      {props.children && <div className="row">{props.children}</div>}
    </header>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function When({ time }: { time: string | null }) {
  const { format } = useLanguage();

  return time ? (
    <time dateTime={time} title={format.moment(time)}>
      {format.fromNow(time)}
    </time>
  ) : (
    '–'
  );
}

export function Figures({ figures }: { figures: [label: string, value: ReactNode][] }) {
  return (
    <dl className="figures">
      {figures.map(([label, value]) => (
        <div key={label} className="card">
          <dt>{label}</dt>
          <dd>{value ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}
