import type { ProductAnswer } from '@mannerly/products';
import { Loaded } from '../ui/states.tsx';
import { CategoryField, useCategoryList } from './category-field.tsx';
import { Field, Form } from './forms.tsx';

/** Only what was changed is sent, so the other fields go on following the offers. */
export function ProductEdit({ product, save }: { product: ProductAnswer; save: (edit: object) => void }) {
  const shown = {
    name: product.name,
    image: product.image,
    categoryId: product.categories.at(-1)?.id ?? null,
  };

  function onSend(valueOf: (name: string) => string) {
    const typed: Record<string, unknown> = {
      name: valueOf('name').trim() || null,
      image: valueOf('image').trim() || null,
      categoryId: Number(valueOf('category')) || null,
    };
    const changed = Object.entries(shown).filter(([field, value]) => typed[field] !== value);

    save(Object.fromEntries(changed.map(([field]) => [field, typed[field]])));
  }

  return (
    <Loaded answer={useCategoryList()}>
      {(categories) => (
        <Form key={JSON.stringify(shown)} className="card stack" onSend={onSend}>
          <h2>Name, picture and category</h2>
          <p className="hint">Empty a field to take it from the offers again.</p>
          <Field label="Name" name="name" defaultValue={shown.name} maxLength={300} />
          <Field label="Picture’s address" name="image" type="url" defaultValue={shown.image ?? ''} />
          <CategoryField
            label="Category"
            name="category"
            among={categories}
            none="As its offers say"
            chosen={shown.categoryId}
          />
          <div className="row">
            <button className="primary">Save</button>
          </div>
        </Form>
      )}
    </Loaded>
  );
}
