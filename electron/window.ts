import { join } from 'node:path';
import type { BrowserWindow } from 'electron';
import type { Log } from '../server/model/errors.ts';
import type { ElectronApi } from './electron-api.ts';
import type { Messages } from './messages.ts';

// Dialogs here are never the synchronous kind: one of those would stop the server until it is answered.

interface WindowOptions {
  bundleDir: string;
  text: Messages;
  log: Log;
  /** A link signs in once, so each load needs a new one. */
  createLink: () => string;
}

const maxCrashesPerMinute = 3;

export function bringToFront(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}

/** The app's one window. It lives until the app quits: closing only hides it. */
export function openWindow(electron: ElectronApi, options: WindowOptions): BrowserWindow {
  const window = new electron.BrowserWindow({
    name: 'console',
    title: 'Confdesk',
    icon: join(options.bundleDir, 'icons/app.png'),
    width: 1360,
    height: 860,
    minWidth: 1024,
    minHeight: 600,
    windowStatePersistence: true,
    show: false,
    webPreferences: {
      preload: join(options.bundleDir, 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
      // It would download dictionaries.
      spellcheck: false,
    },
  });
  // Not `ready-to-show`, which waits for a paint that a hidden window may never get on Wayland.
  window.webContents.once('did-stop-loading', () => window.show());
  hideOnClose(electron, window, options.text);
  keepLoaded(electron, window, options);
  return window;
}

function hideOnClose({ app, dialog }: ElectronApi, window: BrowserWindow, text: Messages): void {
  let quitting = false;
  let discarding = false;
  app.on('before-quit', () => (quitting = true));

  window.on('close', (event) => {
    if (quitting) return;
    event.preventDefault();
    if (!window.isFullScreen()) {
      window.hide();
      return;
    }
    // Hiding a full-screen window leaves a black screen on macOS.
    window.once('leave-full-screen', () => window.hide());
    window.setFullScreen(false);
  });

  // A reload that met no veto, because the edits were saved meanwhile, must not use up the next question.
  window.webContents.on('did-finish-load', () => (discarding = false));

  // A browser asks before it drops unsaved edits. Electron silently cancels the quit or reload instead.
  window.webContents.on('will-prevent-unload', (event) => {
    if (discarding) {
      discarding = false;
      event.preventDefault();
      return;
    }
    const retry = quitting ? () => app.quit() : () => window.webContents.reload();
    quitting = false;
    bringToFront(window);
    const question = { message: text.unsaved, buttons: [text.discard, text.cancel], defaultId: 1, cancelId: 1 };
    void dialog.showMessageBox(window, { type: 'question', ...question }).then(({ response }) => {
      discarding = response === 0;
      if (discarding) retry();
    });
  });
}

function keepLoaded({ dialog }: ElectronApi, window: BrowserWindow, { text, log, createLink }: WindowOptions): void {
  const load = (): void => {
    if (window.isDestroyed()) return;
    // The error's message quotes the link, which must stay out of the log.
    window.loadURL(createLink()).catch((error: unknown) => {
      log(`The window could not load the console (${(error as NodeJS.ErrnoException).code ?? 'no code'}).`);
    });
  };

  let crashTimes: number[] = [];
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return;
    log(`The window's process ended (${reason}).`);
    crashTimes = [...crashTimes.filter((time) => time > Date.now() - 60_000), Date.now()];
    if (crashTimes.length <= maxCrashesPerMinute) {
      // Chromium is still clearing up the dead process while this event runs.
      setImmediate(load);
      return;
    }
    const notice = { message: text.windowFailed, detail: text.stillServing, buttons: [text.reload, text.cancel] };
    void dialog.showMessageBox(window, { type: 'error', cancelId: 1, ...notice }).then(({ response }) => {
      if (response === 0) load();
    });
  });

  load();
}
