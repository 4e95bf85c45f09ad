/** Undefined if the browser refuses the page its storage. */
export function withStorage<Value>(use: (storage: Storage) => Value): { value: Value } | undefined {
  try {
    return { value: use(localStorage) };
  } catch {
    return undefined;
  }
}
