/**
 * Resolves on Ctrl+C, Ctrl+Break, SIGTERM or the closing of the terminal, which from this call on no longer end the
 * process. A repeat is ignored, because npm passes on the Ctrl+C that the terminal has sent to both of us.
 */
export const stopSignal = (): Promise<void> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK']) process.on(signal, () => resolve());
  });
