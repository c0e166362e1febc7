/** Writes `count` things a slice at a time, two slices at once, which keeps a second core busy. */
export async function inSlices(
  count: number,
  sliceSize: number,
  write: (from: number, size: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;

  async function lane() {
    while (next < count) {
      const from = next;
      next += sliceSize;
      await write(from, Math.min(sliceSize, count - from));
    }
  }

  await Promise.all([lane(), lane()]);
}
