/** Resolves after this long, or as soon as `signal` aborts. */
export function sleep(seconds, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) return resolve();
    const wake = () => {
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    signal?.addEventListener("abort", wake);
    setTimeout(wake, 1000 * seconds);
  });
}
