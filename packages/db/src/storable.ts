/** Postgres rejects NUL and half a surrogate pair, and outside text can hold either. */
export function storable(text: string): string {
  return text.replaceAll('\0', '').replace(/\p{Surrogate}/gu, '\uFFFD');
}

/** The same for the strings inside a JSON text, where both are written as escapes. */
export function storableJson(json: string): string {
  if (!/\\u(0000|d[89a-f])/.test(json)) return json;

  return JSON.stringify(JSON.parse(json), (_, item: unknown) =>
    typeof item === 'string' ? storable(item) : item,
  );
}
