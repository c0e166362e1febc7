import type { Credit, LineDetail, PunctualityReport } from '@mannerly/transit';
import { Map } from 'lucide-react';
import { useState } from 'react';
import { Link, useParams } from 'wouter';
import { FollowLine } from '../alerts/follow-button.tsx';
import { useApi, withQuery } from '../api/client.ts';
import { DAY } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { LineBadge, followOf } from './line-badge.tsx';
import { NoticeCard } from './notice-card.tsx';
import { Credits, QuietSources } from './operators.tsx';
import { Report } from './punctuality.tsx';
import { Measured, useNotices } from './trouble.tsx';

interface LineAnswer {
  line: LineDetail;
  sources: Credit[];
}

function LineView({ line, sources, path }: LineAnswer & { path: string }) {
  const { t } = useLanguage();
  const { source, name } = line;
  const operator = sources[0]?.operator;

  const [{ days, since }, setPeriod] = useState({ days: 1, since: '' });
  const setDays = (chosen: number) =>
    setPeriod({ days: chosen, since: new Date(Date.now() - chosen * DAY).toISOString() });
  const period = days > 1 ? { by: 'day', since } : {};
  const report = useApi<PunctualityReport>(withQuery(`${path}/punctuality`, period), 60);
  const periods = [
    [1, t.state.hours(24)],
    [7, t.state.days(7)],
    [30, t.state.days(30)],
  ] as const;

  const notices = (useNotices({ status: 'active', line: name }).data ?? [])
    .flatMap((page) => page.notices)
    .filter((notice) => [notice, ...notice.alsoReportedBy].some((credit) => credit.operator === operator));

  return (
    <>
      <PageHead title={line.longName ?? t.lines.line(name)} lead={operator} mark={<LineBadge {...line} />}>
        <Link className="button" href={withQuery('/map', { source, line: name })}>
          <Map /> {t.lines.onMap}
        </Link>
        <FollowLine line={followOf(line, operator)} />
      </PageHead>
      <QuietSources among={sources} />
      <Measured filter={{ status: 'active', source, line: line.id }} />
      {notices.length > 0 && (
        <ul className="stack" aria-label={t.notices.fromOperators}>
          {notices.map((notice) => (
            <NoticeCard key={notice.id} notice={notice} />
          ))}
        </ul>
      )}
      <Choice<number> label={t.state.period} options={periods} value={days} onChange={setDays} />
      <Loaded answer={report}>{(data) => <Report report={data} />}</Loaded>
      <Credits sources={sources} />
    </>
  );
}

export function LinePage() {
  const { source = '' } = useParams();
  const [id] = useQueryValue('id');
  const path = `/lines/${encodeURIComponent(source)}/${encodeURIComponent(id)}`;

  return (
    <Loaded answer={useApi<LineAnswer>(path)}>{(answer) => <LineView {...answer} path={path} />}</Loaded>
  );
}
