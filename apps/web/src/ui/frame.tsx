import { FlaskConical, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { useSite, useSiteName } from '../api/site.ts';
import { useLanguage } from '../language/language.tsx';

export interface Tab {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Other paths that belong to it. */
  also?: RegExp;
}

interface Props {
  tabs: Tab[];
  search?: ReactNode;
  corner?: ReactNode;
  footer: ReactNode;
  children: ReactNode;
}

/** What surrounds every page, in public and in the console. */
export function Frame({ tabs, search, corner, footer, children }: Props) {
  const { t } = useLanguage();
  const [path] = useLocation();
  const { simulated, logo } = useSite().data ?? {};

  return (
    <div className="frame">
      <a className="skip button" href="#content">
        {t.site.skip}
      </a>
      <header className="top">
        <Link className="brand" href="/">
          <img src={logo ?? '/icon.svg'} alt="" />
          {useSiteName()}
        </Link>
        {search}
        {tabs.length > 0 && (
          <nav className="tabs" aria-label={t.site.menu}>
            {tabs.map(({ href, label, icon: Icon, also }) => (
              <Link
                key={href}
                href={href}
                aria-current={path === href || also?.test(path) ? 'page' : undefined}
              >
                <Icon />
                {label}
              </Link>
            ))}
          </nav>
        )}
        <div className="corner">{corner}</div>
      </header>
      {simulated && (
        <p className="simulated">
          <FlaskConical /> {t.site.simulated}
        </p>
      )}
      <main id="content" tabIndex={-1}>
        {children}
      </main>
      <footer className="bottom">{footer}</footer>
    </div>
  );
}
