import type { Credit } from '@mannerly/transit';
import { useEffect } from 'react';
import type { TransitSource } from '../api/answers.ts';
import { usePages } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { Licence, OutsideLink } from '../ui/text.tsx';

function useSources() {
  const answer = usePages<{ operators: TransitSource[]; next: string | null }>('/operators?limit=500', 60);
  const { more } = answer;
  useEffect(() => more?.(), [more]);

  return { sources: answer.data?.flatMap((page) => page.operators), error: answer.error };
}

export function useOperators(): TransitSource[] {
  return useSources().sources ?? [];
}

/** The sources that could have spoken and are not being read: one operator's, or anyone's. */
export function useSilence(operator?: string) {
  const { sources, error } = useSources();
  const quiet = (sources ?? []).filter(
    (source) => source.quiet && (operator ?? source.operator) === source.operator,
  );

  return {
    quiet,
    error,
    isLoading: !sources && !error,
    isTrusted: !!sources && !error && quiet.length === 0,
  };
}

interface QuietProps {
  among?: { id: string }[];
  operator?: string;
  /** A source of whose silence the page speaks itself. */
  except?: string | undefined;
}

/** No news from a source that we cannot read is not good news, and riders should know. */
export function QuietSources({ among, operator, except }: QuietProps) {
  const { t, format } = useLanguage();
  const { quiet, error } = useSilence(operator);
  const shown = quiet.filter(({ id }) => id !== except && (among?.some((each) => each.id === id) ?? true));
  // One warning for each operator, with the age of its oldest data.
  const newestFirst = shown.toSorted((one, other) => (other.dataAt ?? '').localeCompare(one.dataAt ?? ''));

  return (
    <>
      {error && <Warning>{t.notices.unchecked}</Warning>}
      {[...new Map(newestFirst.map((source) => [source.operator, source]))].map(
        ([name, { state, dataAt }]) => (
          <Warning key={name}>
            <b>
              {state === 'paused' || state === 'stopped' ? t.notices.paused(name) : t.notices.quiet(name)}
            </b>{' '}
            {dataAt ? t.notices.quietSince(format.fromNow(dataAt)) : t.notices.quietAlways}
          </Warning>
        ),
      )}
    </>
  );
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
