import type { Notice } from '@mannerly/notices';
import { ArrowUpRight } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { type Json, withQuery } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { Licence, OutsideLink, When, webAddress } from '../ui/text.tsx';
import { LineBadge } from './line-badge.tsx';
import { NoticeText } from './notice-text.tsx';

const LONG_TEXT = 450;

export function NoticeCard({ notice }: { notice: Json<Notice> }) {
  const { t, language } = useLanguage();
  const [isOpen, setOpen] = useState(false);
  const translation = notice.translations.find((each) => each.language.toLowerCase().startsWith(language));
  const headline = translation?.title || notice.headline;
  const text = translation?.text || notice.text;
  const isLong = text.length > LONG_TEXT;

  return (
    <li className="card notice">
      <header className="row">
        {notice.lines.length > 0 && (
          <p className="chips">
            {notice.lines.map((line) => (
              <Link key={line} href={withQuery('/notices', { line })} aria-label={t.lines.line(line)}>
                <LineBadge name={line} />
              </Link>
            ))}
          </p>
        )}
        <p className="details">
          <b>{notice.operator}</b>
          <span>
            {notice.revision > 1 && `${t.notices.updated} `}
            <When time={notice.updatedAt} />
          </span>
        </p>
      </header>
      <h3>{headline}</h3>
      {text && text !== headline && (
        <div className={isLong && !isOpen ? 'prose cut' : 'prose'}>
          {translation?.text ? <p className="as-written">{text}</p> : <NoticeText html={notice.html} />}
        </div>
      )}
      <footer className="row">
        {isLong && (
          <button className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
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
