import { countCell, degreesCell } from './cells.ts';
import { idFinder, looseId } from './references.ts';
import { type TableReader, detached } from './table.ts';

interface Shape {
  points: number[];
  order: number[];
}

function inOrder({ points, order }: Shape): number[] {
  if (order.every((sequence, at) => at === 0 || sequence >= order[at - 1]!)) return points;

  return [...order.keys()]
    .sort((a, b) => order[a]! - order[b]!)
    .flatMap((at) => points.slice(2 * at, 2 * at + 2));
}

/** The points of each shape in `wanted`, in that order. One that the archive lacks has none. */
export async function readShapes(reader: TableReader, wanted: string[]): Promise<number[][]> {
  const mayBeWanted = new Set(wanted.map(looseId));
  const shapes = new Map<string, Shape>();
  let id: string | undefined;
  let shape: Shape | undefined;

  await reader.read(
    {
      file: 'shapes.txt',
      required: ['shape_id', 'shape_pt_lat', 'shape_pt_lon', 'shape_pt_sequence'],
      mayBeMissing: true,
      maxRows: 3e7,
    },
    (cells) => {
      if (cells[0] !== id) {
        shape = shapes.get((id = cells[0]!));
        if (!shape && mayBeWanted.has(looseId(id)))
          shapes.set(detached(id), (shape = { points: [], order: [] }));
      }

      shape?.points.push(degreesCell(reader, cells[1]!, 90), degreesCell(reader, cells[2]!, 180));
      shape?.order.push(countCell(reader, cells[3]!));
    },
  );

  const findShape = idFinder(reader, 'shape_id', shapes);

  return wanted.map((written) => {
    const found = shapes.get(findShape(written) ?? written);
    if (!found) reader.warn('a shape_id that trips.txt names has no points', written);

    return found ? inOrder(found) : [];
  });
}
