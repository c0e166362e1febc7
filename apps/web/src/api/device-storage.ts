function open(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** Null in a browser that blocks site data, where even naming `localStorage` throws. */
export const deviceStorage = open();
