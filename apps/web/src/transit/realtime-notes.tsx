import type { Realtime } from '@mannerly/transit';
import { useLanguage } from '../language/language.tsx';
import { Warning } from '../ui/states.tsx';

export function StaleWarning({ realtime: { state, dataAt } }: { realtime: Realtime }) {
  const { t, format } = useLanguage();

  return state === 'stale' && dataAt && <Warning>{t.stops.stale(format.fromNow(dataAt))}</Warning>;
}

/** How well we and the operator have predicted lately, and whose times are shown where both have some. */
export function Scores({ realtime: { scores } }: { realtime: Realtime }) {
  const { t, format } = useLanguage();

  return (['ours', 'operator'] as const).map((who) => {
    const score = scores[who];

    return (
      score && (
        <p key={who} className="details">
          <b>{t.stops.predictors[who]}</b>
          <span>
            {t.stops.score(format.percent(score.accuracy), format.span(Math.round(score.meanErrorSeconds)))}
          </span>
          {scores.ours && scores.operator && scores.serving === who && <span>{t.stops.served}</span>}
        </p>
      )
    );
  });
}
