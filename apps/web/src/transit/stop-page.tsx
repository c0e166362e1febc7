import type { Board, Credit, Stop } from '@mannerly/transit';
import { CalendarOff, Star } from 'lucide-react';
import { useParams } from 'wouter';
import { FollowButton } from '../alerts/follow-button.tsx';
import { useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded, Warning } from '../ui/states.tsx';
import { PageHead } from '../ui/text.tsx';
import { DepartureList } from './departure-list.tsx';
import { NoticeCard } from './notice-card.tsx';
import { Credits, QuietSources } from './operators.tsx';
import { Scores, StaleWarning } from './realtime-notes.tsx';
import { stopPath, useFavourites } from './stop-links.tsx';

const REFRESH_SECONDS = 10;

type BoardAnswer = Board & { sources: Credit[] };

function FavouriteButton({ stop, path }: { stop: Board['stop']; path: string }) {
  const { t } = useLanguage();
  const { isFavourite, toggle } = useFavourites();
  const lines = useApi<{ stop: Stop }>(path).data?.stop.lines ?? [];
  const listed = { source: stop.source, id: stop.id, name: stop.name, lines };
  const isChosen = isFavourite(listed);

  return (
    <button
      className={isChosen ? 'needs-script chosen' : 'needs-script'}
      aria-pressed={isChosen}
      onClick={() => toggle(listed)}
    >
      <Star fill={isChosen ? 'currentColor' : 'none'} /> {t.stops.favourite}
    </button>
  );
}

function StopView({ board, path, isOutdated }: { board: BoardAnswer; path: string; isOutdated: boolean }) {
  const { t } = useLanguage();
  const { stop, realtime, departures, notices, sources, timetableEnded } = board;
  const { operator, timeZone } = sources[0]!;
  const href = stopPath(stop.source, stop.id);

  return (
    <>
      <PageHead title={stop.name} lead={`${t.stops.departures} · ${operator}`} path={href}>
        <FavouriteButton stop={stop} path={path} />
        <FollowButton of={{ topic: stop.topic, name: stop.name, operator, href }} />
      </PageHead>
      <StaleWarning realtime={realtime} />
      <QuietSources operator={operator} except={realtime.state === 'stale' ? stop.source : undefined} />
      {timetableEnded && <Warning>{t.stops.timetableEnded}</Warning>}
      {departures.length > 0 && <DepartureList board={board} timeZone={timeZone} isOutdated={isOutdated} />}
      {departures.length === 0 && !timetableEnded && (
        <Empty icon={CalendarOff} title={t.stops.noDepartures} />
      )}
      {notices.length > 0 && (
        <section className="stack">
          <h2>{t.notices.title}</h2>
          <ul className="stack">
            {notices.map((notice) => (
              <NoticeCard key={notice.id} notice={notice} />
            ))}
          </ul>
        </section>
      )}
      <Scores realtime={realtime} />
      <Credits sources={sources} />
    </>
  );
}

export function StopPage() {
  const { source = '' } = useParams();
  const [id] = useQueryValue('id');
  const path = `/stops/${encodeURIComponent(source)}/${encodeURIComponent(id)}`;
  const answer = useApi<BoardAnswer>(`${path}/departures?limit=12`, REFRESH_SECONDS);

  return (
    <div className="column">
      <Loaded answer={answer}>
        {(board) => <StopView board={board} path={path} isOutdated={!!answer.error} />}
      </Loaded>
    </div>
  );
}
