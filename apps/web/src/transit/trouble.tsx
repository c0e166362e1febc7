import type { Disruption } from '@mannerly/transit';
import { Activity } from 'lucide-react';
import { Link } from 'wouter';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';
import { Licence } from '../ui/text.tsx';
import { LineBadge, linePath } from './line-badge.tsx';

export const REFRESH_SECONDS = 20;

/** What we measured ourselves. It looks unlike a notice on purpose: the operator has not said it. */
export function Measured({ filter }: { filter: { status: string; line?: string; source?: string } }) {
  const { t, format } = useLanguage();
  const { data, error } = useApi<{ disruptions: Disruption[] }>(
    withQuery('/disruptions', filter),
    REFRESH_SECONDS,
  );
  if (!data?.disruptions.length) return error && <Warning>{t.notices.notMeasured}</Warning>;

  return (
    <section className="measured">
      <header>
        <h2>
          <Activity /> {t.notices.measured}
        </h2>
        <p>{t.notices.measuredText}</p>
      </header>
      <ul>
        {data.disruptions.map(
          ({ id, source, routeId, line, kind, facts, operator, startedAt, endedAt, licence }) => (
            <li key={id}>
              <Link href={linePath(source, routeId)} aria-label={t.lines.line(line)}>
                <LineBadge name={line} />
              </Link>
              <div>
                <h3>{t.disruptions[kind].title}</h3>
                <p>{t.disruptions[kind].text(facts)}</p>
                <p className="details">
                  <span>{operator}</span>
                  <span>
                    {endedAt
                      ? `${format.moment(startedAt)} – ${format.time(endedAt)}`
                      : t.notices.since(format.time(startedAt))}
                  </span>
                  <Licence licence={licence} />
                </p>
              </div>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}
