import { once } from 'node:events';
import openUrl from 'open';
import { createConsoleClient } from '../../console/client.ts';
import { type ServerFlags, serverSettings } from '../options.ts';
import { note, type OutputFlags, report } from '../output.ts';
import { findRunningServer } from '../running-server.ts';
import { runDesktopApp } from './desktop-app.ts';

export type OpenFlags = ServerFlags & OutputFlags & { browser?: boolean };

export async function open(flags: OpenFlags, desktopArgs: string[]): Promise<void> {
  if (!flags.browser) {
    const outcome = await runDesktopApp(desktopArgs);
    if (outcome.ran) return;
    note(`${outcome.reason}, so the console opens in the browser.`);
  }

  const settings = serverSettings(flags);
  const running = await findRunningServer(settings.dataDir);
  // A link works once, so the browser and the terminal each get their own.
  if (running) {
    const { port, consoleLink, api } = running;
    report(flags, { status: 'running', port, consoleLink }, () =>
      [`Confdesk is running on port ${port}`, `  Console  ${consoleLink}`].join('\n'),
    );
    return openBrowser(await api.system.createLink.mutate());
  }

  const [{ hostServer }, { reportStart }] = await Promise.all([import('./host-server.ts'), import('./serve.ts')]);
  await hostServer({ ...settings, onPortTaken: 'keep-console' }, async (server) => {
    const { nacos } = await createConsoleClient(server.consoleUrl, server.consoleToken).system.status.query();
    await reportStart(flags, server, settings, nacos.problem);
    await openBrowser(server.createConsoleLink());
  });
}

async function openBrowser(link: string): Promise<void> {
  try {
    await once(await openUrl(link), 'spawn');
  } catch {
    note('No browser could be started. Open the console link yourself.');
  }
}
