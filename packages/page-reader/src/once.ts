/** Makes a value when it is first asked for, and keeps it. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;

  return () => (made ??= { value: make() }).value;
}

/** Makes each text's value only once. */
export function remembering<T>(make: (text: string) => T): (text: string) => T {
  const made = new Map<string, T>();

  return (text) => made.get(text) ?? made.set(text, make(text)).get(text)!;
}
