import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { electronFolder, findElectron, hasDisplay, quitFlag } from '../electron-binary.ts';
import { stopSignal } from '../stop-signal.ts';

type Outcome = { ran: true } | { ran: false; reason: string };

/** A failure this soon is Electron's own: a missing system library, or a sandbox that the system forbids. */
const launchWindowMs = 10_000;

/** Runs the desktop app until it quits, or says why this machine cannot. */
export async function runDesktopApp(args: string[]): Promise<Outcome> {
  const bundleDir = import.meta.dirname;
  const packageRoot = dirname(bundleDir);
  if (!existsSync(electronFolder(packageRoot))) return { ran: false, reason: 'An npm install has no desktop window' };
  if (!hasDisplay()) return { ran: false, reason: 'This session has no display' };
  const electron = findElectron(packageRoot);
  if (!electron) return { ran: false, reason: 'Electron has not been downloaded (`npm run fetch-electron` does that)' };

  // Terminals inside Electron-based editors can set this variable, which turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const started = Date.now();
  // Before the spawn: a signal in between would end this process and leave the app behind.
  const stopped = stopSignal();
  const launch = (...flags: string[]): ChildProcess =>
    spawn(electron, [join(bundleDir, 'desktop.js'), ...args, ...flags], { stdio: 'inherit', env });
  const app = launch();
  let askedToQuit = false;
  void stopped.then(() => {
    askedToQuit = true;
    // On Windows a kill is no signal: it would end the app before its clean stop and backup.
    if (process.platform === 'win32') launch(quitFlag).on('error', () => app.kill());
    else app.kill();
  });

  const succeeded = await once(app, 'exit').then(
    ([code]) => code === 0 || askedToQuit,
    () => false,
  );
  if (succeeded) return { ran: true };
  if (Date.now() - started < launchWindowMs) return { ran: false, reason: 'The desktop app could not start' };
  throw new Error('The desktop app stopped with an error. Try `confdesk open --browser`.');
}
