import type { Notice } from '@mannerly/notices';
import { ArrowUpRight } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Licence, OutsideLink, webAddress } from '../ui/text.tsx';
import { LineBadge } from './line-badge.tsx';
import { NoticeDates, NoticeTimes } from './notice-dates.tsx';
import { NoticeText } from './notice-text.tsx';

const LONG_TEXT = 450;

export function NoticeCard({ notice }: { notice: Notice }) {
  const { t, language } = useLanguage();
  const [isOpen, setOpen] = useState(false);
  const translation = notice.translations.find((each) => each.language.toLowerCase().startsWith(language));
  const headline = translation?.title || notice.headline;
  const text = translation?.text || notice.text;
  const isLong = text.length > LONG_TEXT;
  const broad = notice.affects.filter(({ line, stop }) => line === undefined && stop === undefined);

  return (
    <li className="card notice" id={`notice-${notice.id}`}>
      <header className="row">
        {notice.lines.length + broad.length > 0 && (
          <p className="chips">
            {broad.map(({ mode }) => (
              <span key={mode ?? ''} className="badge warn">
                {t.notices.all[mode ?? 'network']}
              </span>
            ))}
            {notice.lines.map((line) => (
              <Link key={line} href={withQuery('/notices', { line })} aria-label={t.lines.line(line)}>
                <LineBadge name={line} />
              </Link>
            ))}
          </p>
        )}
        <p className="details">
          <b>{notice.operator}</b>
          <NoticeTimes notice={notice} />
        </p>
      </header>
      <h3>{headline}</h3>
      <NoticeDates notice={notice} />
      {text && text !== headline && (
        <div className={isLong && !isOpen ? 'prose cut' : 'prose'}>
          {translation?.text ? <p className="as-written">{text}</p> : <NoticeText html={notice.html} />}
        </div>
      )}
      <footer className="row">
        {isLong && (
          <button className="link needs-script" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? t.notices.less : t.notices.whole}
          </button>
        )}
        {webAddress(notice.url) && (
          <OutsideLink className="link" href={notice.url}>
            {t.notices.original} <ArrowUpRight />
          </OutsideLink>
        )}
        <p className="details fine">
          <Licence licence={notice.licence} />
        </p>
      </footer>
    </li>
  );
}
