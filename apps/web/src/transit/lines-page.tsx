import type { Credit, Line } from '@mannerly/transit';
import { Route } from 'lucide-react';
import { Link } from 'wouter';
import { FollowButton } from '../alerts/follow-button.tsx';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { LineBadge, followOf, linePath } from './line-badge.tsx';
import { Credits, QuietSources } from './operators.tsx';
import { SHARES, useShortfalls } from './punctuality.tsx';

function Share({ measured }: { measured: Line['lastDay'] }) {
  const { t, format } = useLanguage();
  const shortfalls = useShortfalls(measured?.trips);

  return (
    <div className="share">
      {measured?.onTimeShare == null ? (
        <p className="details">{t.lines.unmeasured}</p>
      ) : (
        <>
          <p className="details">
            {t.lines.onTime} <strong>{format.percent(measured.onTimeShare)}</strong>
          </p>
          <div className="meter">
            {SHARES.map(({ field, color }) => (
              <i key={field} style={{ flexGrow: measured[field] ?? 0, background: color }} />
            ))}
          </div>
        </>
      )}
      {shortfalls.map(([label, value]) => (
        <p key={label} className="details">
          {label} <strong>{value}</strong>
        </p>
      ))}
    </div>
  );
}

export function LinesPage() {
  const { t } = useLanguage();
  const [q, setQuery] = useQueryValue('q');
  const [only] = useQueryValue('source');
  const answer = usePages<{ lines: Line[]; sources: Credit[]; next: string | null }>(
    withQuery('/lines', { q, source: only, limit: 100 }),
    60,
  );
  const sources = answer.data?.[0]?.sources ?? [];

  return (
    <div className="column">
      <PageHead title={t.lines.title} lead={t.lines.lead} />
      <SearchBox name="q" label={t.lines.search} value={q} onChange={setQuery} />
      <QuietSources among={sources} />
      <Loaded answer={answer}>
        {(pages) => {
          const lines = pages.flatMap((page) => page.lines);
          if (lines.length === 0)
            return <Empty icon={Route} title={t.lines.none} text={q ? undefined : t.lines.noneText} />;

          return (
            <ul className="card list">
              {lines.map((line) => {
                const operator = sources.find((source) => source.id === line.source)?.operator;

                return (
                  <li key={`${line.source} ${line.id}`} className="line-row">
                    <LineBadge {...line} />
                    <div>
                      <h3>
                        <Link className="covering" href={linePath(line.source, line.id)}>
                          {line.longName ?? t.lines.line(line.name)}
                        </Link>
                      </h3>
                      <p className="details">{operator}</p>
                    </div>
                    <Share measured={line.lastDay} />
                    <FollowButton of={followOf(line, operator)} />
                  </li>
                );
              })}
            </ul>
          );
        }}
      </Loaded>
      <Credits sources={sources} />
    </div>
  );
}
