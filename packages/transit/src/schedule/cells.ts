import { parseDay, parseTime } from './service-day.ts';
import { type TableReader, detached, quoted } from './table.ts';

export function textCell(cell: string): string | null {
  return cell ? detached(cell) : null;
}

export function dayCell(reader: TableReader, cell: string): number {
  return parseDay(cell) ?? reader.fail(`${quoted(cell)} is not a date; write it as YYYYMMDD`);
}

export function timeCell(reader: TableReader, cell: string): number {
  return parseTime(cell) ?? reader.fail(`${quoted(cell)} is not a time; write it as HH:MM:SS`);
}

export function countCell(reader: TableReader, cell: string): number {
  const count = cell ? Number(cell) : -1;

  return count >= 0 && (count | 0) === count ? count : reader.fail(`${quoted(cell)} is not a whole number`);
}

export function degreesCell(reader: TableReader, cell: string, limit: 90 | 180): number {
  const degrees = cell ? Number(cell.replace(',', '.')) : NaN;

  return Math.abs(degrees) <= limit ? degrees : reader.fail(`${quoted(cell)} is not a coordinate`);
}
