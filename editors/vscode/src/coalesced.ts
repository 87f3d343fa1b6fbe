/** Runs one update at a time. All calls made meanwhile lead to one more run, which sees the latest state. */
export function coalesced(update: () => Promise<void>): () => void {
  let last = Promise.resolve();
  let isQueued = false;
  return () => {
    if (isQueued) return;
    isQueued = true;
    last = last
      .then(() => {
        isQueued = false;
        return update();
      })
      .catch(console.error);
  };
}
