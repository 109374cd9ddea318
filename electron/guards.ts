import type { ElectronApi } from './electron-api.ts';

export const sameOrigin = (url: string, other: string): boolean => URL.parse(url)?.origin === new URL(other).origin;

/** Keeps every page on the console's address, sends web links to the browser and refuses device permissions. */
export function confineToConsole({ app, session, shell }: ElectronApi, consoleUrl: string): void {
  const isConsole = (url: string): boolean => sameOrigin(url, consoleUrl);

  const openInBrowser = (url: string): void => {
    const parsed = URL.parse(url);
    if (parsed?.protocol === 'http:' || parsed?.protocol === 'https:') void shell.openExternal(parsed.href);
  };

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      if (event.isMainFrame && isConsole(event.url)) return;
      event.preventDefault();
      if (event.isMainFrame) openInBrowser(event.url);
    });
    contents.on('will-redirect', (event) => {
      if (!isConsole(event.url)) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(({ url }) => {
      // A browser would show a console page signed out.
      if (!isConsole(url)) openInBrowser(url);
      return { action: 'deny' };
    });
  });

  // The console's copy buttons need this one.
  const allows = (permission: string, url: string): boolean =>
    permission === 'clipboard-sanitized-write' && isConsole(url);
  session.defaultSession.setPermissionCheckHandler((_contents, permission, origin) => allows(permission, origin));
  session.defaultSession.setPermissionRequestHandler((_contents, permission, decide, { requestingUrl }) =>
    decide(allows(permission, requestingUrl)),
  );
}
