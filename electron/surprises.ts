import type { Log } from '../server/model/errors.ts';
import type { ElectronApi } from './electron-api.ts';
import { messagesFor } from './messages.ts';

/** The part of `process` that tells of errors which nobody handled. */
export interface ErrorEvents {
  on(event: 'uncaughtException' | 'unhandledRejection', listener: (error: unknown) => void): ErrorEvents;
}

/** Electron's own handler shows a synchronous dialog, which stops the server until it is answered, and logs nothing. */
export function reportSurprises({ app, dialog }: ElectronApi, process: ErrorEvents, log: Log): void {
  let asked = false;
  const ask = async (): Promise<void> => {
    await app.whenReady();
    const text = messagesFor(app.getLocale());
    const notice = { message: text.surprise, detail: text.surpriseDetail, buttons: [text.goOn, text.quit] };
    const { response } = await dialog.showMessageBox({ type: 'error', cancelId: 0, ...notice });
    if (response === 1) app.quit();
  };
  const report = (error: unknown): void => {
    log('An error was not handled.', error);
    // Once, because an error in a timer may come again many times a second.
    if (!asked) void ask();
    asked = true;
  };
  process.on('uncaughtException', report).on('unhandledRejection', report);
}
