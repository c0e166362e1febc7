import pg from 'pg';
import { SymbolFlags, TypeFlags } from 'typescript/sync';

const { BOOL, BYTEA, FLOAT4, FLOAT8, INT2, INT4, INT8, JSON, JSONB, OID, TIMESTAMP, TIMESTAMPTZ } =
  pg.types.builtins;

/** What `Queryable.query` makes of a column, by its type's id. Anything else comes as a string. */
const KIND_OF_COLUMN = new Map([
  ...[INT2, INT4, INT8, FLOAT4, FLOAT8, OID].map((id) => [id, 'number']),
  ...[TIMESTAMP, TIMESTAMPTZ].map((id) => [id, 'Date']),
  ...[JSON, JSONB].map((id) => [id, 'JSON']),
  [BOOL, 'boolean'],
  [BYTEA, 'Buffer'],
  // Arrays have no names in the driver: of bool, smallint, int, the floats, text, uuid, bigint, timestamptz,
  // bytea and JSON.
  [1000, 'boolean[]'],
  ...[1005, 1007, 1021, 1022].map((id) => [id, 'number[]']),
  ...[1009, 2951, 1016].map((id) => [id, 'string[]']),
  [1185, 'Date[]'],
  [1001, 'Buffer[]'],
  ...[199, 3807].map((id) => [id, 'JSON[]']),
]);

function kindsOf(checker, type) {
  if (type.isUnionType()) return type.getTypes().flatMap((member) => kindsOf(checker, member));
  if (type.flags & TypeFlags.StringLike) return ['string'];
  if (type.flags & TypeFlags.NumberLike) return ['number'];
  if (type.flags & TypeFlags.BooleanLike) return ['boolean'];
  if (type.flags & TypeFlags.BigIntLike) return ['bigint'];
  if (checker.isArrayType(type))
    return kindsOf(checker, checker.getTypeArguments(type)[0]).map((kind) => `${kind}[]`);

  const name = type.getSymbol()?.name;

  return [{ Date: 'Date', Buffer: 'Buffer', Uint8Array: 'Buffer' }[name] ?? 'JSON'];
}

/** JSON can hold anything but a date or bytes, which would come as strings. */
const fits = (kind, declared) =>
  declared.includes(kind) || (kind.startsWith('JSON') && declared.some((each) => !/Date|Buffer/.test(each)));

const camelCase = (name) => name.replace(/_([a-z0-9])/g, (_, letter) => letter.toUpperCase());

/** Where a declared row type promises what the statement's columns do not give. Postgres does not say which can be null. */
export function rowProblems(checker, rowType, columns) {
  const kinds = new Map(
    columns.map((each) => [camelCase(each.name), KIND_OF_COLUMN.get(each.dataTypeID) ?? 'string']),
  );

  return rowType.getProperties().flatMap((property) => {
    const kind = kinds.get(property.name) as string | undefined;
    if (!kind) return property.flags & SymbolFlags.Optional ? [] : [`no column gives "${property.name}"`];

    const type = checker.getTypeOfSymbol(property);
    if (type.flags & (TypeFlags.Unknown | TypeFlags.TypeParameter)) return [];

    return fits(kind, kindsOf(checker, checker.getNonNullableType(type)))
      ? []
      : [`"${property.name}" is declared as ${checker.typeToString(type)}, but comes as ${kind}`];
  });
}
