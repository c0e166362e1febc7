import type { Mode } from '@mannerly/notices';

/** GTFS route types. The extended ones go by hundreds. */
const MODES: Record<number, Mode> = {
  0: 'tram',
  1: 'metro',
  2: 'rail',
  3: 'bus',
  4: 'ferry',
  5: 'tram',
  11: 'trolleybus',
  12: 'metro',
  100: 'rail',
  200: 'bus',
  300: 'rail',
  400: 'metro',
  700: 'bus',
  800: 'trolleybus',
  900: 'tram',
  1000: 'ferry',
  1200: 'ferry',
};

export function modeOf(type: number | null): Mode | null {
  return type === null ? null : (MODES[type < 100 ? type : type - (type % 100)] ?? null);
}
