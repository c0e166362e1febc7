import type { ReactNode } from 'react';
import { useLanguage } from '../language/language.tsx';
import { When } from '../ui/text.tsx';

function inWords(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

function isGroup(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function Value({ value }: { value: unknown }): ReactNode {
  const { format } = useLanguage();
  if (typeof value === 'number') return format.number(value);

  return /^\d{4}-\d\d-\d\dT/.test(String(value)) ? <When time={String(value)} /> : String(value);
}

/** Each bot reports its own details. They are shown as they come, with a card for each nested group. */
export function Facts({ title, facts }: { title: string; facts: object }): ReactNode {
  const entries = Object.entries(facts as Record<string, unknown>).filter(([, value]) => value !== null);
  const plain = entries.filter(([, value]) => !isGroup(value));
  const isList = Array.isArray(facts);

  return (
    <>
      {plain.length > 0 && (
        <section className="card facts">
          <h2>{title}</h2>
          <dl>
            {plain.map(([key, value]) => (
              <div key={key}>
                <dt>{isList ? Number(key) + 1 : inWords(key)}</dt>
                <dd>
                  <Value value={value} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {entries.map(
        ([key, value]) =>
          isGroup(value) && <Facts key={key} title={isList ? title : inWords(key)} facts={value} />,
      )}
    </>
  );
}
