// The cells of what a vehicle's positions have shown.
import type { Fix, Track } from '../tracking/run.ts';
import type { CellReader, CellWriter, Whole } from './cells.ts';

/** Cells hold whole numbers, so a speed is kept in centimetres a second. */
const CENTIMETRES = 100;

function putFix(cells: CellWriter, fix: Fix): void {
  cells.put(fix[0]);
  cells.put(fix[1]);
}

function nextFix(cells: CellReader): Fix {
  return [cells.next(), cells.next()];
}

export function putTrack(cells: CellWriter, track: Track | undefined): void {
  cells.put(track && true);
  if (!track) return;

  cells.put(track.fixes.length);
  for (const fix of track.fixes) putFix(cells, fix);

  cells.put(track.doubted);
  cells.put(track.strays);
  cells.put(track.next);
  cells.put(track.open && true);
  if (track.open) {
    cells.put(track.open.arrivedAt);
    cells.put(track.open.departedAt);
  }

  cells.put(track.leftAt);
  cells.put(Math.round(track.speed * CENTIMETRES));
  cells.put(track.speedCount);
  putFix(cells, track.still);
}

export function nextTrack(cells: CellReader): Track | undefined {
  if (!cells.next()) return undefined;

  const fixes: Fix[] = [];
  for (let left = cells.next<number>(); left > 0; left--) fixes.push(nextFix(cells));

  return {
    fixes,
    doubted: cells.next(),
    strays: cells.next(),
    next: cells.next(),
    open: cells.next() ? { arrivedAt: cells.next(), departedAt: cells.next() } : undefined,
    leftAt: cells.next(),
    speed: cells.next<number>() / CENTIMETRES,
    speedCount: cells.next(),
    still: nextFix(cells),
  } satisfies Whole<Track>;
}
