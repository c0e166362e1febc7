import { isDeepStrictEqual } from 'node:util';
import type { Reach } from './html/region.ts';
import type { ExcerptReading } from './read-excerpt.ts';

/** The reaches that a template may turn out to need, shortest first. */
const LADDER: Reach[] = ['close', 'near', 'middle'];

/** How many pages must have read alike both ways before the short way is trusted. */
const PROOFS = 3;
/** One trusted page in this many is still read both ways. */
const RECHECK = 32;
const MOST_TEMPLATES = 5000;
const MOST_GROUNDS = 50;

interface Lesson {
  /** A place in the ladder. It only rises, and past the end the template has no shortcut. */
  rung: number;
  /** How many pages had each kind of grounds at this rung. */
  pages: Map<string, number>;
}

/** What a worker has learned of the templates it has met, the last one met at the end. */
export type Lessons = Map<string, Lesson>;

function recall(lessons: Lessons, template: string): Lesson | undefined {
  const lesson = lessons.get(template);

  lessons.delete(template);
  lessons.set(template, lesson ?? { rung: 0, pages: new Map() });
  if (lessons.size > MOST_TEMPLATES) lessons.delete(lessons.keys().next().value!);

  return lesson;
}

const areAlike = (a: ExcerptReading, b: ExcerptReading) =>
  a.grounds === b.grounds && isDeepStrictEqual(a.reading, b.reading);

/**
 * Reads only as much of a page as others of its template have needed. A page that rests on other grounds than
 * they did, as when it is sold out or lacks a code, is read in full.
 */
export function readAsTaught<Reading extends ExcerptReading>(
  lessons: Lessons,
  template: string,
  read: { at: (reach: Reach) => Reading; inFull: () => Reading },
): Reading {
  // A template that never comes back should cost no second reading.
  const lesson = recall(lessons, template);
  const reach = lesson && LADDER[lesson.rung];
  if (!reach) return read.inFull();

  const short = read.at(reach);
  const { grounds } = short;
  const count = (grounds && lesson.pages.get(grounds)) || 0;
  const reading = count >= PROOFS && count % RECHECK !== 0 ? short : read.inFull();

  if (grounds && (reading === short || areAlike(short, reading))) {
    if (count > 0 || lesson.pages.size < MOST_GROUNDS) lesson.pages.set(grounds, count + 1);
  } else if (grounds || reading.reading.kind === 'product') {
    // A listing or an error page says nothing of how far products need reading.
    lessons.set(template, { rung: lesson.rung + 1, pages: new Map() });
  }

  return reading;
}
