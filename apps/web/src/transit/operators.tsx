import type { Credit } from '@mannerly/transit';
import type { TransitSource } from '../api/answers.ts';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { Licence, OutsideLink } from '../ui/text.tsx';

export function useOperators(): TransitSource[] {
  return useApi<{ operators: TransitSource[] }>('/operators?limit=500', 60).data?.operators ?? [];
}

/** No news from a source that we cannot read is not good news, and riders should know. */
export function QuietSources({ among }: { among?: { id: string }[] }) {
  const { t, format } = useLanguage();
  const quiet = useOperators().filter(
    ({ id, quiet }) => quiet && (among?.some((each) => each.id === id) ?? true),
  );

  return quiet.map(({ id, operator, readAt }) => (
    <Warning key={id}>
      <b>{t.notices.quiet(operator)}</b>{' '}
      {readAt ? t.notices.quietSince(format.fromNow(readAt)) : t.notices.quietAlways}
    </Warning>
  ));
}

export function Credits({
  sources,
}: {
  sources: (Pick<Credit, 'id' | 'operator' | 'licence'> & Partial<Credit>)[];
}) {
  const { t } = useLanguage();
  const distinct = new Map(
    sources.map((each) => [JSON.stringify([each.operator, each.licence, each.attributions]), each]),
  );

  return (
    sources.length > 0 && (
      <aside className="credits">
        <h2>{t.notices.sources}</h2>
        {[...distinct.values()].map(({ id, operator, licence, attributions = [] }) => (
          <p key={id} className="details">
            <span>{operator}</span>
            {attributions.map(({ name, url }, index) => (
              <span key={index}>
                <OutsideLink href={url}>{name}</OutsideLink>
              </span>
            ))}
            <Licence licence={licence} />
          </p>
        ))}
      </aside>
    )
  );
}
