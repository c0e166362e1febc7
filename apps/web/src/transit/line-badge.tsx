import type { Follow } from '../alerts/follows.ts';
import { withQuery } from '../api/client.ts';

/** The id travels in the query, because it may hold any character. */
export function linePath(source: string, id: string): string {
  return withQuery(`/lines/${encodeURIComponent(source)}`, { id });
}

/** A line that no schedule has, and so has no `id`, has no page of its own either. */
export function followOf(
  { source, id, name, topic }: { source: string; id: string | null; name: string; topic: string },
  operator = source,
): Follow {
  return {
    topic,
    name,
    operator,
    href: id === null ? withQuery('/notices', { line: name }) : linePath(source, id),
  };
}

function isLight(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = [1, 3, 5].map(
    (at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2.2,
  );

  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18;
}

export function LineBadge({ name, color }: { name: string; color?: string | null }) {
  return (
    <span
      className="line-badge"
      style={color ? { background: color, color: isLight(color) ? '#000' : '#fff' } : undefined}
    >
      {name}
    </span>
  );
}
