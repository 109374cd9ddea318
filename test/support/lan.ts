/**
 * A network of two machines: two network namespaces, joined by a veth pair and by nothing else. Sharing is turned on
 * only in there, never on the machine that runs the tests.
 */
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const hostIp = '192.0.2.1';
/** The guest's first address, from which it connects unless told otherwise. */
export const guestIp = '192.0.2.2';

const isolate = ['unshare', '--user', '--map-root-user', '--net'];
// Debian keeps `ip` where only root's PATH looks.
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` };

export const canMakeLan =
  spawnSync(isolate[0]!, [...isolate.slice(1), 'ip', 'link', 'add', 'type', 'veth'], { env }).status === 0;
if (!canMakeLan) {
  const missing = 'No network namespace can be made here. That takes Linux, iproute2 and user namespaces.';
  if (process.env.CI && process.platform === 'linux') throw new Error(missing);
  process.stderr.write(`Skipping the sharing tests. ${missing}\n`);
}

export type Machine = Awaited<ReturnType<typeof startMachine>>;

async function startMachine([program, ...args]: string[]) {
  const agent = spawn(program!, [...args, process.execPath, join(import.meta.dirname, 'lan-agent.mjs')], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  let turn: Promise<unknown[]> = once(agent, 'message');
  await turn;
  const ask = async (send: () => void) => (await (turn = turn.then(() => (send(), once(agent, 'message')))))[0];
  const enter = ['nsenter', `--target=${agent.pid}`, '--user', '--net', '--preserve-credentials'];

  return {
    pid: agent.pid!,
    /** Put before a command to run it on this machine. */
    enter,
    ip: (words: string) => promisify(execFile)(enter[0]!, [...enter.slice(1), 'ip', ...words.split(' ')], { env }),
    /** `open`, or why this machine could not connect. */
    probe: (host: string, port: number) => ask(() => agent.send({ host, port })),
    /** A loopback port for the test. Each connection to it becomes one that this machine makes. */
    async relay(host: string, port: number, localAddress?: string) {
      const listener = createServer().listen(0, '127.0.0.1');
      await once(listener, 'listening');
      const near = (listener.address() as AddressInfo).port;
      await ask(() => agent.send({ host, port, localAddress }, listener));
      listener.close();
      return near;
    },
    close: () => void agent.kill(),
  };
}

export type Lan = Awaited<ReturnType<typeof makeLan>>;

/** The caller closes it. */
export async function makeLan() {
  const host = await startMachine(isolate);
  const guest = await startMachine([...host.enter, 'unshare', '--net']);
  async function connect(name: string, hostAddress: string, guestAddress: string) {
    await host.ip(`link add ${name} type veth peer name ${name} netns ${guest.pid}`);
    await host.ip(`address add ${hostAddress}/24 dev ${name}`);
    await guest.ip(`address add ${guestAddress}/24 dev ${name}`);
    await Promise.all([host, guest].map((machine) => machine.ip(`link set ${name} up`)));
    // Node lists an interface only once the kernel has noticed its carrier.
    while (!(await host.ip(`link show ${name}`)).stdout.includes('state UP'));
  }
  await Promise.all([host, guest].map((machine) => machine.ip('link set lo up')));
  await connect('lan', hostIp, guestIp);
  return { host, guest, connect, close: () => [host, guest].forEach((machine) => machine.close()) };
}
