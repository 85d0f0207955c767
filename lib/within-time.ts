/** What `work` gives or, once the time is up, what `onLate` returns or throws. The work itself is not stopped. */
export async function withinTime<T>(work: Promise<T>, milliseconds: number, onLate: () => T): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise((resolve) => (timer = setTimeout(resolve, milliseconds)));
  try {
    return await Promise.race([work, timeUp.then(onLate)]);
  } finally {
    clearTimeout(timer);
  }
}
