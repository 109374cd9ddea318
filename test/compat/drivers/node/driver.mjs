// Drives the npm package `nacos`. support/driver-process.ts describes the protocol.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const { NacosConfigClient, NacosNamingClient } = createRequire(join(process.argv[2], 'package.json'))('nacos');
const send = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
console.log = console.info = console.error;

// Left alone, the SDK elects one leader per machine on port 7777 and sends every process's calls through it, to the
// leader's server and namespace. Its `cluster` option keeps each client in its own process, and opens no port.
const cluster = (DataClient) => ({ create: (options) => new DataClient(options) });

let config;
let namingOptions;
let namingClient;

async function naming() {
  namingClient ??= new NacosNamingClient(namingOptions).on('error', (error) => console.error(error.message));
  await namingClient.ready();
  return namingClient;
}

const commands = {
  create({ address, namespace, username, password, home, properties }) {
    const logger = { debug() {}, info() {}, warn: console.error, error: console.error };
    namingOptions = { serverList: address, namespace: namespace || 'public', username, password, logger };
    // The SDK's default folder, under the given home.
    const cacheDir = join(home, '.node-diamond-client-cache');
    config = new NacosConfigClient({
      serverAddr: address,
      namespace,
      username,
      password,
      cacheDir,
      cluster,
      ...properties,
    });
    config.on('error', (error) => console.error(error.message));
  },
  get: ({ dataId, group }) => config.getConfig(dataId, group),
  publish: ({ dataId, group, content, type }) => config.publishSingle(dataId, group, content, { type }),
  remove: ({ dataId, group }) => config.remove(dataId, group),
  listen({ dataId, group }) {
    config.subscribe({ dataId, group }, (content) => send({ event: 'config', dataId, group, content }));
  },
  unlisten({ dataId, group }) {
    config.unSubscribe({ dataId, group });
  },
  register: async ({ service, group, ip, port, ephemeral, metadata }) =>
    (await naming()).registerInstance(service, { ip, port, ephemeral, metadata }, group),
  deregister: async ({ service, group, ip, port, ephemeral }) =>
    (await naming()).deregisterInstance(service, { ip, port, ephemeral }, group),
  instances: async ({ service, group, subscribe }) => (await naming()).getAllInstances(service, group, '', subscribe),
  async subscribe({ service, group }) {
    const listener = (instances) => send({ event: 'service', service, group, instances });
    (await naming()).subscribe({ serviceName: service, groupName: group }, listener);
  },
};

for await (const line of createInterface(process.stdin)) {
  const command = JSON.parse(line);
  try {
    send({ id: command.id, result: await commands[command.op](command) });
  } catch (error) {
    send({ id: command.id, error: String(error).slice(0, 1000) });
  }
}
process.exit();
