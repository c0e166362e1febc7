/** In pixels from the map's top left corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Keeps account of the parts of a view that are covered. */
export function labelRoom(view: { x: number; y: number }) {
  const taken: Box[] = [];
  const isInView = ({ x, y, width, height }: Box) =>
    x >= 0 && y >= 0 && x + width <= view.x && y + height <= view.y;

  return {
    keepClear: (box: Box) => void taken.push(box),

    /** Takes the first of these boxes that is wholly in view and overlaps none taken before. */
    take: (...choices: Box[]): Box | undefined => {
      const free = choices.find((box) => isInView(box) && !taken.some((other) => overlap(box, other)));
      if (free) taken.push(free);

      return free;
    },
  };
}
