import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  expectServesConfigs,
  expectServesConsole,
  launch,
  occupyPort,
  projectRoot,
  serve,
  tempFolder,
  whenReady,
} from './support.ts';

async function writeScript(file: string, body: string) {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

/** The built program on a machine whose browser, and Electron if any, are shell scripts. */
async function machine({ electron, display = ':9' }: { electron?: string | null; display?: string } = {}) {
  const root = await tempFolder();
  await cp(join(projectRoot, 'dist'), join(root, 'dist'), { recursive: true });
  await writeScript(join(root, 'bin/xdg-open'), `echo "$1" > '${root}/opened'`);
  if (electron !== undefined) await mkdir(join(root, 'node_modules/electron'), { recursive: true });
  if (electron) {
    await writeScript(join(root, 'node_modules/electron/dist/electron'), electron);
    await writeFile(join(root, 'node_modules/electron/path.txt'), 'electron');
  }
  const env = { PATH: join(root, 'bin'), HOME: root, DISPLAY: display, ELECTRON_RUN_AS_NODE: '1' };
  const run = (...args: string[]) => launch(process.execPath, [join(root, 'dist/cli.js'), ...args], { env, cwd: root });
  async function openedLink() {
    const opened = () => readFile(join(root, 'opened'), 'utf8');
    await expect.poll(opened).toMatch(/^http.*\n$/);
    return (await opened()).trim();
  }
  return { root, env, run, openedLink };
}

// Other systems open the browser through programs that PATH cannot replace.
describe.runIf(process.platform === 'linux')('open', () => {
  test.each([
    ['An npm install has no desktop window', {}],
    ['no display', { electron: 'exit 0', display: '' }],
    ['has not been downloaded', { electron: null }],
    ['could not start', { electron: 'exit 127' }],
  ])('says "%s" in a line, serves, and uses the browser', async (reason, setup) => {
    const { run, openedLink } = await machine(setup);
    const server = await whenReady(run('--port', '0'));
    const link = await openedLink();
    expect(new URL(link).origin).toBe(new URL(server.consoleLink).origin);
    expect(link).not.toBe(server.consoleLink);
    await expectServesConfigs(server.address);
    expect(await server.stop()).toMatchObject({ code: 0, stderr: expect.stringMatching(`^.*${reason}.*browser.\n$`) });
  });

  test('hands over to the desktop app, with the options that were typed', async () => {
    const { root, run } = await machine({ electron: 'printf "%s\\n" "node=$ELECTRON_RUN_AS_NODE" "$@"' });
    const { code, stdout } = await run('open', '--data-dir', 'my data', '--port', '0').ended;
    expect([code, ...stdout.split('\n')]).toEqual([
      ...[0, 'node=', join(root, 'dist/desktop.js')],
      ...[`--data-dir=${root}/my data`, '--port=0', ''],
    ]);
  });

  test('stopping it stops the desktop app, and opens no browser', async () => {
    const { run } = await machine({ electron: 'echo started; exec /bin/sleep 120' });
    const program = run('--port', '0');
    await program.printed(/started/);
    expect(await program.stop()).toEqual({ code: 0, stdout: 'started\n', stderr: '' });
  });

  test('uses the server that is running, and a new one once that is killed', async () => {
    const { root, run, openedLink } = await machine({ electron: 'exit 0' });
    const dataDir = join(root, 'data');
    const running = await serve('--data-dir', dataDir);
    const { code, stdout } = await run('open', '--json', '--data-dir', dataDir, '--port', '0').ended;
    expect([code, JSON.parse(stdout).status]).toEqual([0, 'running']);
    expect(new URL(await openedLink()).origin).toBe(new URL(running.consoleLink).origin);

    await running.stop('SIGKILL');
    await expectServesConfigs((await whenReady(run('--browser', '--data-dir', dataDir, '--port', '0'))).address);
  });

  test('keeps the console up when the Nacos port is taken, without claiming to be ready', async () => {
    const { run, openedLink } = await machine();
    const port = await occupyPort();
    const program = run('--in-memory', '--port', String(port), '--console-port', '0');
    await expectServesConsole(await openedLink());
    const { stdout } = await program.stop();
    expect(stdout).toContain(`Port ${port} is taken`);
    expect(stdout).not.toContain('ready');
  });

  test('keeps serving where there is no browser', async () => {
    const { env, run } = await machine();
    env.PATH = await tempFolder();
    const server = await whenReady(run('--in-memory', '--port', '0'));
    await expect.poll(() => server.output.stderr).toContain('Open the console link yourself');
    await expectServesConfigs(server.address);
  });
});
