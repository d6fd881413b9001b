const MIN_CAPACITY_BYTES = 16 * 1024;

/** Unread bytes in one piece, at a cost in proportion to their number however they arrive. */
export function createByteQueue() {
  let store = Buffer.alloc(0);
  let start = 0;
  let end = 0;

  return {
    add(bytes: Buffer): void {
      if (end + bytes.length > store.length) {
        const unread = store.subarray(start, end);
        store = Buffer.allocUnsafe(Math.max(MIN_CAPACITY_BYTES, unread.length * 2 + bytes.length));
        start = 0;
        end = unread.copy(store);
      }
      end += bytes.copy(store, end);
    },
    unread: () => store.subarray(start, end),
    drop(count: number): void {
      start += count;
    },
  };
}
