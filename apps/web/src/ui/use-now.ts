import { useEffect, useState } from 'react';

const TICK_MS = 60_000;

/** The time in milliseconds, to the minute. Reading the clock while rendering would give each render another. */
export function useNow(): number {
  const [now, setNow] = useState(Date.now);

  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);

    return () => clearInterval(timer);
  }, []);

  return now;
}
