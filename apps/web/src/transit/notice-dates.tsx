import type { Notice } from '@mannerly/notices';
import { CalendarClock } from 'lucide-react';
import { useLanguage } from '../language/language.tsx';
import { When } from '../ui/text.tsx';

const MOST_PERIODS = 3;

/** The source's own date. Only for a notice that came without one do we give the time of our first read, and say so. */
export function NoticeTimes({ notice }: { notice: Notice }) {
  const { t } = useLanguage();
  const { publishedAt, updatedAt, revision, status } = notice;
  const isDated = revision > 1 || publishedAt < updatedAt;

  return (
    <>
      <span>
        {!isDated && `${t.notices.firstSeen} `}
        <When time={publishedAt < updatedAt ? publishedAt : updatedAt} />
      </span>
      {revision > 1 && status !== 'ended' && (
        <span>
          {t.notices.updated} <When time={updatedAt} />
        </span>
      )}
    </>
  );
}

/** Whether it is planned or over, and when it applies. */
export function NoticeDates({ notice }: { notice: Notice }) {
  const { t, format } = useLanguage();
  const { status, endedAt, periods } = notice;
  const isOver = status === 'ended' || status === 'expired';
  const coming = periods
    .filter(({ start, end }) => (start ?? end) && (!end || new Date(end) > new Date()))
    .toSorted((one, other) => (one.start ?? '').localeCompare(other.start ?? ''));
  const spans = coming.slice(0, MOST_PERIODS).map(({ start, end }) => {
    if (start && end) return `${format.moment(start)} – ${format.moment(end)}`;

    return start ? t.notices.from(format.moment(start)) : t.notices.until(format.moment(end!));
  });
  const times = isOver ? (endedAt ? [format.moment(endedAt)] : []) : spans;
  if (status === 'active' && times.length === 0) return null;

  return (
    <p className="notice-dates">
      {status === 'active' ? (
        <CalendarClock />
      ) : (
        <span className={`badge ${{ planned: 'warn', ended: 'good', expired: '' }[status]}`}>
          {t.notices.mark[status]}
        </span>
      )}
      {times.join('; ')}
      {!isOver && coming.length > MOST_PERIODS && '; …'}
    </p>
  );
}
