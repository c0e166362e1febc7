import type { Credit, LineDetail, PunctualityReport } from '@mannerly/transit';
import { Map } from 'lucide-react';
import { useState } from 'react';
import { Link, useParams } from 'wouter';
import { FollowButton } from '../alerts/follow-button.tsx';
import { useApi, withQuery } from '../api/client.ts';
import { DAY } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Choice, useQueryValue } from '../ui/controls.tsx';
import { Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { LineBadge, followOf, linePath } from './line-badge.tsx';
import { LineStops } from './line-stops.tsx';
import { NoticeList } from './notice-list.tsx';
import { Credits, QuietSources } from './operators.tsx';
import { Report } from './punctuality.tsx';
import { Measured } from './trouble.tsx';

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

  return (
    <>
      <PageHead
        title={line.longName ?? t.lines.line(name)}
        lead={operator}
        path={linePath(source, line.id)}
        mark={<LineBadge {...line} />}
      >
        <Link className="button" href={withQuery('/map', { source, line: name })}>
          <Map /> {t.lines.onMap}
        </Link>
        <FollowButton of={followOf(line, operator)} />
      </PageHead>
      <QuietSources operator={operator} />
      <Measured filter={{ status: 'active', source, line: name }} />
      <NoticeList filter={{ status: 'current', operator, line: name }} brief />
      <LineStops line={line} operator={operator} path={path} measured={report.data?.parts ?? []} />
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
