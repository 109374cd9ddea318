/** A real MariaDB server of a test's own, on a loopback port and in a temporary folder. */
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { eventually } from '../compat/support/eventually.ts';

/** Debian keeps the server where an ordinary user's PATH does not look. */
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}/usr/sbin` };

export const hasMariaDb = spawnSync('mariadbd', ['--version'], { env }).status === 0;
if (!hasMariaDb) {
  const missing = 'No MariaDB was found. Install mariadb-server.';
  // The desktop workflow installs no database, and leaves these tests to `.ci/run`.
  if (process.env.CI && !process.env.GITHUB_ACTIONS) throw new Error(missing);
  process.stderr.write(`Skipping the tests that need a database. ${missing}\n`);
}

export type MariaDb = Awaited<ReturnType<typeof startMariaDb>>;

function run(program: string, args: string[], input: string | Buffer = '') {
  return new Promise<Buffer>((resolve, reject) => {
    const options = { env, encoding: 'buffer', maxBuffer: Infinity } as const;
    const child = execFile(program, ['--no-defaults', ...args], options, (error, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
    // A client that fails stops reading, and its exit says why.
    child.stdin!.on('error', () => undefined).end(input);
  });
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** The user `root` has no password. The caller stops it. */
export async function startMariaDb(...serverOptions: string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'confdesk-mariadb-'));
  const port = await freePort();
  const small = ['--innodb-log-file-size=8M', '--innodb-buffer-pool-size=32M', '--innodb-flush-log-at-trx-commit=2'];
  const common = [`--datadir=${join(folder, 'data')}`, `--user=${userInfo().username}`, ...small];
  await run('mariadb-install-db', [...common, '--auth-root-authentication-method=normal', '--skip-test-db']);
  const listen = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${join(folder, 'socket')}`];
  // MariaDB 11 turns TLS on by itself, which would hide the traffic from the tests' relays.
  const defaults = ['--character-set-server=utf8mb4', '--skip-ssl'];
  const args = ['--no-defaults', ...common, ...listen, ...defaults, ...serverOptions];
  const launch = () => spawn('mariadbd', args, { env, stdio: 'ignore' });
  let server = launch();
  let exited = once(server, 'exit');
  const login = ['--host=127.0.0.1', `--port=${port}`, '--user=root', '--default-character-set=utf8mb4'];

  /** Runs a script as `mysql < script` does, and gives the rows that it prints. */
  async function query(script: string | Buffer, database?: string) {
    const printed = await run('mariadb', [...login, '--skip-column-names', ...(database ? [database] : [])], script);
    return printed
      .toString()
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split('\t'));
  }
  async function stop() {
    server.kill('SIGKILL');
    await exited;
    await rm(folder, { recursive: true, force: true });
  }
  await eventually(() => query('SELECT 1'), { timeoutMs: 60_000 }).catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    port,
    query,
    /** What `mysqldump` prints with these options. */
    dump: (database: string, ...options: string[]) => run('mariadb-dump', [...login, ...options, database]),
    /** Kills the server, and resolves once it has recovered. */
    async crash() {
      server.kill('SIGKILL');
      await exited;
      server = launch();
      exited = once(server, 'exit');
      await eventually(() => query('SELECT 1'), { timeoutMs: 60_000 });
    },
    stop,
  };
}
