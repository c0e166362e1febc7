import { lineTopic } from '@mannerly/notices/topics';
import type { Line } from '@mannerly/transit';
import { Inbox } from 'lucide-react';
import { FollowLine } from '../alerts/follow-button.tsx';
import type { Follow } from '../alerts/follows.ts';
import { useApi, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Choice, SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { LineBadge, followOf } from './line-badge.tsx';
import { NoticeCard } from './notice-card.tsx';
import { Credits, QuietSources, useOperators } from './operators.tsx';
import { Measured, useNotices } from './trouble.tsx';

const MOST_OPERATORS = 6;

/** One row per operator that has this line. An operator with no timetable may have any line. */
function Following({ name, named }: { name: string; named: { source: string; lines: string[] }[] }) {
  const operators = useOperators();
  const found = useApi<{ lines: Line[] }>(withQuery('/lines', { q: name })).data?.lines ?? [];
  const isIt = (other: string) => other.toLowerCase() === name.toLowerCase();
  const operatorOf = (source: string) => operators.find((each) => each.id === source)?.operator ?? source;

  function unscheduled(source: string, line: string): Follow {
    return {
      topic: lineTopic(source, line),
      name: line,
      operator: operatorOf(source),
      href: withQuery('/notices', { line }),
    };
  }

  const known = [
    ...named.flatMap(({ source, lines }) => lines.filter(isIt).map((line) => unscheduled(source, line))),
    ...found.filter((line) => isIt(line.name)).map((line) => followOf(line, operatorOf(line.source))),
  ];
  const possible = operators
    .filter((each) => each.kind === 'notices')
    .map((each) => unscheduled(each.id, name.toUpperCase()));
  const rows = [
    ...new Map((known.length > 0 ? known : possible).map((each) => [each.operator, each])).values(),
  ];

  return (
    rows.length > 0 && (
      <ul className="card list">
        {rows.slice(0, MOST_OPERATORS).map((line) => (
          <li key={line.topic} className="row">
            <LineBadge name={line.name} />
            <b className="grow">{line.operator}</b>
            <FollowLine line={line} />
          </li>
        ))}
      </ul>
    )
  );
}

export function NoticesPage() {
  const { t } = useLanguage();
  const [typed, setLine] = useQueryValue('line');
  const [chosenStatus, setStatus] = useQueryValue('status');
  const filter = { status: chosenStatus || 'active', line: typed.trim() };
  const answer = useNotices(filter);
  const notices = answer.data?.flatMap((page) => page.notices) ?? [];

  return (
    <div className="column">
      <PageHead title={t.notices.title} lead={t.notices.lead} />
      <div className="row">
        <SearchBox label={t.notices.filter} value={typed} onChange={setLine} />
        <Choice
          label={t.notices.show}
          options={Object.entries(t.notices.status)}
          value={filter.status}
          onChange={setStatus}
        />
      </div>
      {filter.line && <Following name={filter.line} named={notices} />}
      <QuietSources />
      <Measured filter={filter} />
      <Loaded answer={answer}>
        {() =>
          notices.length === 0 ? (
            <Empty icon={Inbox} title={t.notices.none} text={t.notices.noneText} />
          ) : (
            <section className="stack">
              <h2>{t.notices.fromOperators}</h2>
              <ul className="stack">
                {notices.map((notice) => (
                  <NoticeCard key={notice.id} notice={notice} />
                ))}
              </ul>
            </section>
          )
        }
      </Loaded>
      <Credits sources={useOperators()} />
    </div>
  );
}
