function open(): Storage | null {
  try {
    return import.meta.env.SSR ? null : localStorage;
  } catch {
    return null;
  }
}

/** Null on the server, and in a browser that blocks site data, where even naming `localStorage` throws. */
export const deviceStorage = open();
