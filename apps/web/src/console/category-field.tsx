import type { Category } from '@mannerly/products';
import { useApi } from '../api/client.ts';

export interface ListedCategory extends Category {
  parentId: number | null;
  /** Its name after those of the categories above it. */
  trail: string;
}

function flattened(categories: Category[], parent?: ListedCategory): ListedCategory[] {
  return categories
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .flatMap((category) => {
      const trail = parent ? `${parent.trail} › ${category.name}` : category.name;
      const listed = { ...category, parentId: parent?.id ?? null, trail };

      return [listed, ...flattened(category.children, listed)];
    });
}

/** Every category, empty ones too, each followed by those below it. */
export function useCategoryList() {
  const answer = useApi<{ categories: Category[] }>('/categories?empty=true');

  return { ...answer, data: answer.data && flattened(answer.data.categories) };
}

interface Props {
  label: string;
  name: string;
  among: ListedCategory[];
  /** What choosing no category means. Without it, one must be chosen. */
  none?: string;
  chosen?: number | null;
}

export function CategoryField({ label, name, among, none, chosen }: Props) {
  return (
    <label className="field grow">
      {label}
      <select name={name} required={!none} defaultValue={chosen ?? ''}>
        <option value="">{none ?? 'Choose…'}</option>
        {among.map(({ id, trail }) => (
          <option key={id} value={id}>
            {trail}
          </option>
        ))}
      </select>
    </label>
  );
}
