import { LayoutGrid } from 'lucide-react';
import { Link, useLocation } from 'wouter';
import { categoryPath } from '../addresses.ts';
import { request, useAction, useApi } from '../api/client.ts';
import { useLanguage } from '../language/language.tsx';
import { SearchBox, useQueryValue } from '../ui/controls.tsx';
import { Empty, Loaded, NotFound } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { PageHead } from '../ui/text.tsx';
import { CategoryField, type ListedCategory, useCategoryList } from './category-field.tsx';
import { Field, Form, Problem } from './forms.tsx';

const MOST_LISTED = 300;

const pageOf = (id: number | string) => `/admin/categories/${id}`;

export function CategoriesPage() {
  const { format } = useLanguage();
  const [q, setQuery] = useQueryValue('q');

  return (
    <>
      <PageHead
        title="Categories"
        lead="The tree grows from the stores’ own paths. Open a category to rename it, move it or merge it with another."
      />
      <SearchBox label="Find a category" value={q} onChange={setQuery} />
      <Loaded answer={useCategoryList()}>
        {(categories) => {
          const found = categories.filter(({ trail }) => trail.toLowerCase().includes(q.toLowerCase()));
          if (found.length === 0) return <Empty icon={LayoutGrid} title="No category" />;

          return (
            <section className="card stack">
              <Table
                narrow
                rows={found.slice(0, MOST_LISTED)}
                columns={[
                  { title: 'Category', cell: ({ id, trail }) => <Link href={pageOf(id)}>{trail}</Link> },
                  { title: 'Products', numeric: true, cell: ({ count }) => format.number(count) },
                ]}
              />
              {found.length > MOST_LISTED && (
                <p className="hint">Search to see the other {format.number(found.length - MOST_LISTED)}.</p>
              )}
            </section>
          );
        }}
      </Loaded>
    </>
  );
}

function CategoryEditor(props: {
  category: ListedCategory;
  all: ListedCategory[];
  reload: () => Promise<unknown>;
}) {
  const { category, all, reload } = props;
  const { id, name, trail, parentId } = category;
  const [, navigate] = useLocation();
  const { busy, error, run } = useAction();
  const paths = useApi<{ paths: { id: number; path: string; categoryId: number }[] }>('/category-paths');
  const mapped = paths.data?.paths.filter((path) => path.categoryId === id && path.id !== id) ?? [];
  const outside = all.filter((other) => other.id !== id && !other.trail.startsWith(`${trail} › `));

  function send(method: string, path: string, body: object, thenShow = id) {
    run(async () => {
      await request(method, path, body);
      await Promise.all([reload(), paths.mutate()]);
      navigate(pageOf(thenShow), { replace: true });
    });
  }

  return (
    <>
      <PageHead title={trail} lead="Offers that stores file here later follow what you decide.">
        {category.count > 0 && (
          <Link className="button" href={categoryPath(category)}>
            Public page
          </Link>
        )}
      </PageHead>
      <Problem error={error} />
      <Form
        className="card stack"
        onSend={(valueOf) =>
          send('PATCH', `/categories/${id}`, {
            name: valueOf('name'),
            parentId: Number(valueOf('parent')) || null,
          })
        }
      >
        <h2>Rename or move it</h2>
        <Field label="Name" name="name" defaultValue={name} required maxLength={80} />
        <CategoryField
          label="Under"
          name="parent"
          among={outside}
          none="The top of the tree"
          chosen={parentId}
        />
        <div className="row">
          <button className="primary" aria-busy={busy}>
            Save
          </button>
        </div>
      </Form>
      <Form
        className="card stack"
        onSend={(valueOf) => {
          const into = Number(valueOf('into'));
          send('POST', `/categories/${id}/merge`, { into }, into);
        }}
      >
        <h2>Merge it</h2>
        <CategoryField label="Into" name="into" among={outside} />
        <div className="row">
          <button aria-busy={busy}>Merge</button>
        </div>
      </Form>
      {mapped.length > 0 && (
        <section className="card stack">
          <h2>Other paths of stores that lead here</h2>
          {mapped.map((path) => (
            <Form
              key={path.id}
              className="row"
              onSend={(valueOf) =>
                send('PATCH', `/category-paths/${path.id}`, { categoryId: Number(valueOf('to')) || path.id })
              }
            >
              <CategoryField
                label={`Lead “${path.path}” to`}
                name="to"
                among={all}
                none="A category of its own"
                chosen={id}
              />
              <button aria-busy={busy}>Map</button>
            </Form>
          ))}
        </section>
      )}
    </>
  );
}

export function CategoryPage({ id }: { id: string }) {
  const answer = useCategoryList();

  return (
    <Loaded answer={answer}>
      {(all) => {
        const category = all.find((each) => [each.id, ...each.formerIds].includes(Number(id)));

        return category ? (
          <CategoryEditor key={category.id} category={category} all={all} reload={answer.mutate} />
        ) : (
          <NotFound />
        );
      }}
    </Loaded>
  );
}
