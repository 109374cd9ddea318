import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../package.json';
import { quitFlag } from '../server/cli/electron-binary.ts';
import { findRunningServer } from '../server/cli/running-server.ts';
import type { Server, startServer } from '../server/index.ts';
import { describeFailure, type Log } from '../server/model/errors.ts';
import { answerBridge } from './bridge-handlers.ts';
import type { ElectronApi } from './electron-api.ts';
import { confineToConsole } from './guards.ts';
import { readLaunchOptions } from './launch-options.ts';
import { logToFile } from './log-file.ts';
import { describeMenus, type Actions } from './menus.ts';
import { messagesFor } from './messages.ts';
import { closeBeforeQuit } from './quit.ts';
import { systemSecrets } from './secrets.ts';
import { reportSurprises, type ErrorEvents } from './surprises.ts';
import { addTray } from './tray.ts';
import { bringToFront, openWindow } from './window.ts';

export interface Host {
  args: string[];
  platform: NodeJS.Platform;
  process: ErrorEvents;
  /** Holds the preload and the icons. */
  bundleDir: string;
  startServer: typeof startServer;
}

interface Running {
  server: Server;
  dataDir: string | undefined;
  logFile: string;
  log: Log;
}

/** Resolves once the window is open, or once the app is on its way out. */
export async function runDesktop(electron: ElectronApi, host: Host): Promise<void> {
  const { app, dialog, safeStorage, shell } = electron;
  try {
    const settings = readLaunchOptions(host.args);
    const profile = useProfile(electron, settings.dataDir);
    if (!app.requestSingleInstanceLock() || host.args.includes(quitFlag)) {
      app.quit();
      return;
    }

    const logFile = join(profile, 'confdesk.log');
    const log = logToFile(logFile);
    reportSurprises(electron, host.process, log);
    app.on('second-instance', (_event, args) => {
      if (args.includes(quitFlag)) app.quit();
    });
    await app.whenReady();

    // `confdesk serve` has this folder, and the window shows no server but its own.
    const other = await findRunningServer(settings.dataDir);
    if (other) {
      await shell.openExternal(other.consoleLink);
      app.quit();
      return;
    }

    const secrets = systemSecrets(safeStorage, host.platform);
    const starting = host.startServer({ ...settings, onPortTaken: 'keep-console', secrets, log });
    closeBeforeQuit(app, async () => (await starting).close(), log);
    showConsole(electron, host, { server: await starting, dataDir: settings.dataDir, logFile, log });
    log(`Confdesk ${version} started.`);
  } catch (error) {
    await app.whenReady();
    const text = messagesFor(app.getLocale());
    await dialog.showMessageBox({ type: 'error', message: text.startFailed, detail: describeFailure(error) });
    app.exit(1);
  }
}

/** Chromium's files stay out of the data folder. The single-instance lock is among them, so each folder has a set. */
function useProfile({ app }: ElectronApi, dataDir: string | undefined): string {
  const name = dataDir === undefined ? 'memory' : createHash('sha256').update(dataDir).digest('hex').slice(0, 12);
  const profile = join(app.getPath('appData'), 'Confdesk Desktop', name);
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  app.setName('Confdesk');
  app.setPath('userData', profile);
  return profile;
}

function showConsole(electron: ElectronApi, { bundleDir, platform }: Host, running: Running): void {
  const { app, clipboard, Menu, shell } = electron;
  const { server, dataDir, logFile, log } = running;
  const text = messagesFor(app.getLocale());

  confineToConsole(electron, server.consoleUrl);
  const window = openWindow(electron, { bundleDir, text, log, createLink: () => server.createConsoleLink() });
  answerBridge(electron, window, server.consoleUrl);

  const actions: Actions = {
    show: () => bringToFront(window),
    openInBrowser: () => void shell.openExternal(server.createConsoleLink()),
    copyAddress: () => void clipboard.writeText(server.address),
    showLog: () => shell.showItemInFolder(logFile),
    ...(dataDir !== undefined && { showDataFolder: () => void shell.openPath(dataDir) }),
  };
  app.on('second-instance', (_event, args) => {
    if (!args.includes(quitFlag)) actions.show();
  });
  app.on('activate', actions.show);

  const menus = describeMenus(text, actions, platform);
  app.setAboutPanelOptions({ applicationName: 'Confdesk', applicationVersion: version });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menus.application));
  addTray(electron, { bundleDir, platform, menu: menus.tray, show: actions.show });
  window.webContents.on('context-menu', (_event, target) => {
    const items = menus.context(target);
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window });
  });
}
