import type { Board, Departure } from '@mannerly/transit';
import { Radio, TriangleAlert } from 'lucide-react';
import { Link } from 'wouter';
import { useLanguage } from '../language/language.tsx';
import { LineBadge, linePath } from './line-badge.tsx';

const COUNTED_DOWN_MINUTES = 30;
/** Further ahead, a time names its day. */
const SAME_DAY_MINUTES = 12 * 60;

interface Props {
  board: Board;
  timeZone: string | null;
  /** The board could not be refreshed, so a count of minutes would stand still and mislead. */
  isOutdated: boolean;
}

function Row({ departure, board, timeZone, isOutdated }: Props & { departure: Departure }) {
  const { t, format } = useLanguage();
  const { status, routeId, line, expectedAt, scheduledAt, earliest, latest, headwaySeconds } = departure;
  const time = expectedAt ?? scheduledAt ?? board.now;
  // By the server's clock, since a phone's may be wrong.
  const minutes = Math.floor((Date.parse(time) - Date.parse(board.now)) / 60_000);
  const isCounted = status === 'predicted' && minutes <= COUNTED_DOWN_MINUTES && !isOutdated;

  const clock = (instant: string) =>
    new Date(instant).toLocaleString(format.locale, {
      hour: '2-digit',
      minute: '2-digit',
      weekday: minutes > SAME_DAY_MINUTES ? 'short' : undefined,
      timeZone: timeZone ?? undefined,
    });
  const badge = <LineBadge name={line ?? '?'} color={departure.color} />;
  const notices = board.notices.filter(({ id }) => departure.noticeIds.includes(id));
  // A notice is spelt out at the first departure that it applies to, and only marked at the others.
  const spelt = notices.filter(
    ({ id }) => board.departures.find(({ noticeIds }) => noticeIds.includes(id)) === departure,
  );
  const marked = notices.find((notice) => !spelt.includes(notice));

  return (
    <li className={`departure ${status}`}>
      {routeId === null ? (
        badge
      ) : (
        <Link href={linePath(board.stop.source, routeId)} aria-label={t.lines.line(line ?? routeId)}>
          {badge}
        </Link>
      )}
      <div>
        <h3>
          {departure.headsign}
          {marked && (
            <a className="again" href={`#notice-${marked.id}`} aria-label={marked.headline}>
              <TriangleAlert />
            </a>
          )}
        </h3>
        <p className="details">
          <span className="status">
            {status === 'predicted' && <Radio />} {t.stops.status[status]}
          </span>
          {earliest && latest && clock(earliest) !== clock(latest) && (
            <span>{t.stops.likely(clock(earliest), clock(latest))}</span>
          )}
          {headwaySeconds && status === 'scheduled' && (
            <span>{t.stops.every(format.minutes(headwaySeconds))}</span>
          )}
          {departure.stopName !== board.stop.name && <span>{departure.stopName}</span>}
        </p>
      </div>
      <time dateTime={time}>
        {!isCounted ? clock(time) : minutes < 1 ? t.stops.now : format.minutes(minutes * 60)}
      </time>
      {spelt.map(({ id, headline }) => (
        <a key={id} className="details applies" href={`#notice-${id}`}>
          <TriangleAlert /> <span>{headline}</span>
        </a>
      ))}
    </li>
  );
}

export function DepartureList(props: Props) {
  const { t } = useLanguage();

  return (
    <section>
      <h2 className="unseen">{t.stops.departures}</h2>
      <ol className="card list departures" aria-label={t.stops.departures}>
        {props.board.departures.map((each) => (
          <Row
            key={[each.tripId, each.serviceDate, each.stopSequence, each.scheduledAt].join()}
            departure={each}
            {...props}
          />
        ))}
      </ol>
    </section>
  );
}
