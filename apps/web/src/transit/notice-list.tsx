import type { Notice } from '@mannerly/notices';
import { CloudOff, Inbox } from 'lucide-react';
import { usePages, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { NoticeCard } from './notice-card.tsx';
import { useSilence } from './operators.tsx';
import { REFRESH_SECONDS } from './trouble.tsx';

interface NoticeFilter {
  status: string;
  line?: string;
  stop?: string;
  operator?: string;
  source?: string;
}

/** "Nothing was announced" is said only while we know that every source is being read. */
function NoNotices({ operator }: { operator: string | undefined }) {
  const { t } = useLanguage();
  const { isLoading, isTrusted } = useSilence(operator);
  if (isLoading) return null;

  return isTrusted ? (
    <Empty icon={Inbox} title={t.notices.none} text={t.notices.noneText} />
  ) : (
    <Empty icon={CloudOff} title={t.notices.unknown} text={t.notices.unknownText} />
  );
}

/** The notices that fit a filter. A `brief` list, on a page about something else, takes no room when it is empty. */
export function NoticeList({ filter, brief }: { filter: NoticeFilter; brief?: boolean }) {
  const { t } = useLanguage();
  const answer = usePages<{ notices: Notice[]; next: string | null }>(
    withQuery('/notices', { ...filter }),
    REFRESH_SECONDS,
  );
  const notices = answer.data?.flatMap((page) => page.notices) ?? [];
  if (brief && notices.length === 0 && !answer.error) return null;

  return (
    <Loaded answer={answer}>
      {() =>
        notices.length === 0 ? (
          !answer.error && <NoNotices operator={filter.operator} />
        ) : (
          <section className="stack">
            <h2 className={brief ? 'unseen' : undefined}>{t.notices.fromOperators}</h2>
            <ul className="stack" aria-label={t.notices.fromOperators}>
              {notices
                .toSorted(
                  (one, other) => Number(one.status === 'planned') - Number(other.status === 'planned'),
                )
                .map((notice) => (
                  <NoticeCard key={notice.id} notice={notice} />
                ))}
            </ul>
          </section>
        )
      }
    </Loaded>
  );
}
