/** What the desktop window adds to the console. A browser has none of it. */
export interface DesktopBridge {
  /** Resolves to the chosen path, or to null when the user cancels. */
  chooseFolder(): Promise<string | null>;
  chooseFile(): Promise<string | null>;
  /** Selects an absolute path in the system's file manager. */
  showInFolder(path: string): Promise<void>;
}

declare global {
  interface Window {
    confdeskDesktop?: DesktopBridge;
  }
}

export const channelOf = (method: keyof DesktopBridge): string => `confdesk:${method}`;
