import type { FollowableLine } from '@mannerly/notices';
import { FollowButton } from '../alerts/follow-button.tsx';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice, SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Warning } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { LineBadge, followOf } from './line-badge.tsx';
import { NoticeList } from './notice-list.tsx';
import { Credits, QuietSources, useOperators } from './operators.tsx';
import { Measured } from './trouble.tsx';

const MOST_OPERATORS = 6;

/** One row for each operator that has this line. */
function Following({ name }: { name: string }) {
  const { t } = useLanguage();
  const { data } = useApi<{ lines: FollowableLine[] }>(
    withQuery('/notices/lines', { name, limit: MOST_OPERATORS }),
  );
  if (!data) return null;
  if (data.lines.length === 0) return <Warning>{t.notices.noSuchLine(name)}</Warning>;

  return (
    <ul className="card list">
      {data.lines.map((line) => (
        <li key={line.topic} className="row">
          <LineBadge name={line.name} />
          <b className="grow">{line.operator}</b>
          <FollowButton of={followOf({ ...line, id: line.routeId }, line.operator)} />
        </li>
      ))}
    </ul>
  );
}

export function NoticesPage() {
  const { t } = useLanguage();
  const [typed, setLine] = useQueryValue('line');
  const [stop] = useQueryValue('stop');
  const [source] = useQueryValue('source');
  const [chosen, setStatus] = useQueryValue('status');
  const [status, line] = [chosen || 'active', typed.trim()];

  return (
    <div className="column">
      <PageHead title={t.notices.title} lead={t.notices.lead} />
      <div className="row">
        <SearchBox name="line" label={t.notices.filter} value={typed} onChange={setLine} />
        <Choice
          name="status"
          label={t.notices.show}
          options={Object.entries(t.notices.status)}
          value={status}
          onChange={setStatus}
        />
      </div>
      {line && <Following name={line} />}
      <QuietSources />
      {status !== 'planned' && <Measured filter={{ status, line, source }} />}
      <NoticeList filter={{ status: status === 'active' ? 'current' : status, line, stop, source }} />
      <Credits sources={useOperators()} />
    </div>
  );
}
