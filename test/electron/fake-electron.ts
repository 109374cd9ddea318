import { EventEmitter } from 'node:events';
import { vi } from 'vitest';

/** Emits as Electron does, and tells whether a listener cancelled the event. */
export function isPrevented(emitter: EventEmitter, name: string, details = {}) {
  let prevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) });
  return prevented;
}

/** Electron's event order, as its documentation gives it, without the windows. */
export function fakeElectron({ appData, locale = 'en-US' }: { appData: string; locale?: string }) {
  const windows: FakeWindow[] = [];
  const trays: FakeTray[] = [];
  const handlers = new Map<string, (event: unknown, argument?: unknown) => unknown>();
  const paths: Record<string, string> = { appData };

  class FakeWindow extends EventEmitter {
    visible = false;
    minimized = false;
    fullScreen = false;
    destroyed = false;
    hasUnsavedEdits = false;
    loaded: string[] = [];
    webContents = Object.assign(new EventEmitter(), {
      mainFrame: { url: '' },
      setWindowOpenHandler: vi.fn(),
      reload: vi.fn(),
    });

    constructor(readonly options: any) {
      super();
      windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }

    async loadURL(url: string) {
      this.loaded.push((this.webContents.mainFrame.url = url));
      this.webContents.emit('did-stop-loading');
    }
    close() {
      if (isPrevented(this, 'close')) return false;
      if (this.hasUnsavedEdits && !isPrevented(this.webContents, 'will-prevent-unload')) return false;
      return (this.destroyed = true);
    }
    setFullScreen(on: boolean) {
      this.fullScreen = on;
      this.emit('leave-full-screen');
    }
    show = () => (this.visible = true);
    hide = () => (this.visible = false);
    restore = () => (this.minimized = false);
    focus = vi.fn();
    isMinimized = () => this.minimized;
    isFullScreen = () => this.fullScreen;
    isDestroyed = () => this.destroyed;
  }

  class FakeTray extends EventEmitter {
    setToolTip = vi.fn();
    setContextMenu = vi.fn();
    destroy = vi.fn();
    constructor(readonly image: string) {
      super();
      trays.push(this);
    }
  }

  let exit!: (code: number) => void;
  const exited = new Promise<number>((resolve) => (exit = resolve));
  const app = Object.assign(new EventEmitter(), {
    exit: vi.fn(exit),
    quit() {
      if (isPrevented(app, 'before-quit')) return;
      if (!windows.every((window) => window.destroyed || window.close())) return;
      if (!isPrevented(app, 'will-quit')) app.exit(0);
    },
    whenReady: async () => undefined,
    requestSingleInstanceLock: vi.fn(() => true),
    getLocale: () => locale,
    getPath: (name: string) => paths[name]!,
    setPath: (name: string, path: string) => (paths[name] = path),
    setName: vi.fn(),
    setAboutPanelOptions: vi.fn(),
  });

  const popup = vi.fn();
  const api = {
    app,
    BrowserWindow: FakeWindow,
    Tray: FakeTray,
    Menu: { buildFromTemplate: (items: any[]) => ({ items, popup: () => popup(items) }), setApplicationMenu: vi.fn() },
    clipboard: { writeText: vi.fn() },
    dialog: { showMessageBox: vi.fn(async (..._args: any[]) => ({ response: 0 })), showOpenDialog: vi.fn() },
    ipcMain: { handle: (channel: string, handler: any) => handlers.set(channel, handler) },
    safeStorage: { getSelectedStorageBackend: () => 'gnome_libsecret' },
    session: { defaultSession: { setPermissionCheckHandler: vi.fn(), setPermissionRequestHandler: vi.fn() } },
    shell: { openExternal: vi.fn(), openPath: vi.fn(), showItemInFolder: vi.fn() },
  };
  return { ...api, api: api as any, windows, trays, handlers, popup, exited };
}
