import type * as electron from 'electron';

/**
 * The parts of Electron that the shell uses. Only the entry files import the real module, because under plain Node
 * that import starts a download; everything else takes this as an argument.
 */
export type ElectronApi = Pick<
  typeof electron,
  'app' | 'BrowserWindow' | 'clipboard' | 'dialog' | 'ipcMain' | 'Menu' | 'safeStorage' | 'session' | 'shell' | 'Tray'
>;
