import { isAbsolute } from 'node:path';
import type { BrowserWindow } from 'electron';
import { channelOf, type DesktopBridge } from './bridge.ts';
import type { ElectronApi } from './electron-api.ts';
import { sameOrigin } from './guards.ts';

/** Answers the preload's calls, for the console in the window's top frame and nobody else. */
export function answerBridge({ dialog, ipcMain, shell }: ElectronApi, window: BrowserWindow, consoleUrl: string): void {
  const answer = (method: keyof DesktopBridge, handler: (argument: unknown) => unknown): void => {
    ipcMain.handle(channelOf(method), ({ senderFrame }, argument: unknown) => {
      if (senderFrame !== window.webContents.mainFrame || !sameOrigin(senderFrame.url, consoleUrl)) {
        throw new Error('Only the console may call the desktop.');
      }
      return handler(argument);
    });
  };

  const choose = async (kind: 'openDirectory' | 'openFile'): Promise<string | null> => {
    // SDKs keep their files in folders such as ~/.nacos.
    const { canceled, filePaths } = await dialog.showOpenDialog(window, { properties: [kind, 'showHiddenFiles'] });
    return canceled ? null : (filePaths[0] ?? null);
  };

  answer('chooseFolder', () => choose('openDirectory'));
  answer('chooseFile', () => choose('openFile'));
  answer('showInFolder', (path) => {
    if (typeof path !== 'string' || !isAbsolute(path) || path.includes('\0')) {
      throw new Error('showInFolder takes an absolute path.');
    }
    shell.showItemInFolder(path);
  });
}
