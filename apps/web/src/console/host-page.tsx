import type { HostConduct } from '@mannerly/fetcher';
import { useState } from 'react';
import { type Json, useApi } from '../api/client.ts';
import { Chart, DAY, HOUR } from '../charts/chart.tsx';
import { useLanguage } from '../language/language.tsx';
import { Choice } from '../ui/controls.tsx';
import { Loaded, Warning } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { Figures, PageHead, When } from '../ui/text.tsx';
import { useNow } from '../ui/use-now.ts';
import { OwnerRequestForms } from './owner-requests.tsx';

const PERIODS = [
  [1, '24 hours'],
  [7, '7 days'],
  [30, '30 days'],
] as const;

const GROUPS = [
  { name: 'Read in full', color: 'var(--series-1)', outcomes: ['changed', 'unchanged'] },
  { name: '304 or HEAD', color: 'var(--early)', outcomes: ['not-modified', 'probed'] },
  { name: 'robots.txt and redirects', color: 'var(--unknown)', outcomes: ['robots', 'redirect'] },
  { name: 'Failed or gone', color: 'var(--late)', outcomes: ['failed', 'gone'] },
  { name: 'Refused', color: 'var(--veryLate)', outcomes: ['refused'] },
];

function Traffic({ conduct }: { conduct: Json<HostConduct> }) {
  const { format } = useLanguage();
  const from = Date.parse(conduct.since);
  const now = useNow();
  const slotMs = now - from > 8 * DAY ? DAY : HOUR;
  const slotOf = (hour: string) => (slotMs === DAY ? new Date(hour).setHours(0, 0, 0, 0) : Date.parse(hour));

  const slots = new Map<number, Record<string, number>>();
  for (const { hour, outcome, requests } of conduct.hours) {
    const counts = slots.get(slotOf(hour)) ?? {};
    slots.set(slotOf(hour), { ...counts, [outcome]: (counts[outcome] ?? 0) + requests });
  }
  const latest = slotOf(new Date(now - (now % HOUR)).toISOString());
  if (!slots.has(latest)) slots.set(latest, {});

  const series = GROUPS.map(({ outcomes, ...group }) => ({
    ...group,
    values: [...slots.values()].map(
      (counts) => outcomes.reduce((sum, each) => sum + (counts[each] ?? 0), 0) || null,
    ),
  }));

  return (
    <section className="card stack">
      <h2>Requests per {slotMs === DAY ? 'day' : 'hour'}</h2>
      <Chart
        label="Requests over time"
        kind="bars"
        times={[...slots.keys()]}
        from={from}
        slotMs={slotMs}
        series={series}
        show={format.number}
      />
    </section>
  );
}

export function HostPage({ host }: { host: string }) {
  const { format } = useLanguage();
  const [days, setDays] = useState(1);
  const path = `/hosts/${encodeURIComponent(host)}`;
  const answer = useApi<Json<HostConduct>>(`${path}?days=${days}`, 10);

  return (
    <Loaded answer={answer}>
      {(conduct) => (
        <>
          <PageHead title={conduct.host} lead="How the bots have behaved here.">
            <Choice<number> label="Period" options={PERIODS} value={days} onChange={setDays} />
          </PageHead>
          {conduct.stopped && (
            <Warning>
              This host is stopped. No bot visits it, and offers from its pages or feeds are not shown.
            </Warning>
          )}
          <Figures
            figures={[
              ['Requests', format.number(conduct.requests)],
              ['Most at once', conduct.peakConcurrency],
              [
                'Answered 304',
                conduct.notModifiedShare === null ? null : format.percent(conduct.notModifiedShare),
              ],
              ['Read, once unpacked', format.bytes(conduct.bytes)],
            ]}
          />
          <OwnerRequestForms path={path} asked={conduct} onDone={answer.mutate} />
          <Traffic conduct={conduct} />
          <section className="card stack">
            <h2>Back-offs</h2>
            {conduct.backOffs.length === 0 ? (
              <p className="hint">None in this period.</p>
            ) : (
              <Table
                rows={conduct.backOffs}
                columns={[
                  { title: 'Reason', cell: (each) => each.reason },
                  { title: 'Work', cell: (each) => each.kind },
                  { title: 'Ends', cell: (each) => <When time={each.until} /> },
                  { title: 'In a row', numeric: true, cell: (each) => each.strikes },
                ]}
              />
            )}
          </section>
        </>
      )}
    </Loaded>
  );
}
