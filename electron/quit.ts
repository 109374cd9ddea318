import type { App } from 'electron';
import { closeWithin } from '../server/cli/close-within.ts';
import { describeFailure, type Log } from '../server/model/errors.ts';

/**
 * Holds the quit until the server has closed. Windows skips `will-quit` on shutdown and logout, which loses nothing:
 * every acknowledged write is on disk by then.
 */
export function closeBeforeQuit(app: App, close: () => Promise<void>, log: Log): void {
  let closing: Promise<void> | undefined;
  app.on('will-quit', (event) => {
    event.preventDefault();
    closing ??= closeWithin(close).then(
      () => app.exit(0),
      (error: unknown) => {
        log(describeFailure(error));
        app.exit(1);
      },
    );
  });
}
