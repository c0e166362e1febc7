import type { ReactNode } from 'react';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  numeric?: boolean;
}

/** On a phone each row becomes a block with its own labels, unless the table is `narrow` enough as it is. */
export function Table<Row>(props: {
  columns: Column<Row>[];
  rows: Row[];
  keyOf?: (row: Row) => string | number;
  narrow?: boolean;
}) {
  const { columns, rows, keyOf, narrow } = props;

  return (
    <table className={narrow ? undefined : 'stacking'}>
      <thead>
        <tr>
          {columns.map(({ title, numeric }) => (
            <th key={title} scope="col" className={numeric ? 'numeric' : undefined}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {columns.map(({ title, cell, numeric }) => (
              <td key={title} data-label={title} className={numeric ? 'numeric' : undefined}>
                <div>{cell(row) ?? '–'}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
