import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { startConsole } from './console/index.ts';
import { Core, type CoreLimits } from './core/index.ts';
import { consoleTokenFor, writeRunningServer } from './data-folder.ts';
import type { Log } from './model/errors.ts';
import { wordsOf } from './model/messages/message.ts';
import { readMysqlChoice } from './mysql-choice.ts';
import { checkOptions, type ServerOptions } from './options.ts';
import { optionalPorts, protocolsById, type OptionalPorts } from './protocols/index.ts';
import { switchFormat } from './protocols/sofa/records.ts';
import { createProtocolPorts, startProtocols } from './protocols/start.ts';
import { Store } from './storage/embedded/store.ts';
import { demoCollection } from './tools/demo/model.ts';
import { followingCollection } from './tools/follow/model.ts';
import { linkCollection } from './tools/links/model.ts';
import type { SharedAddress } from './tools/sharing/index.ts';
import { Toolbox } from './tools/toolbox.ts';
import { grpcPortOffset } from './wire/nacos-ports.ts';

export { ConfdeskError, type ErrorCode } from './model/errors.ts';
export type { ServerOptions } from './options.ts';

/** Each optional protocol that was on at the start reports its base port under its option's name. */
export interface Server extends OptionalPorts {
  readonly port: number;
  readonly grpcPort: number;
  readonly consolePort: number;
  /** What an SDK takes as its server address. */
  readonly address: string;
  /** Where other machines reach it, while the sharing that `host` asked for is on. */
  sharedAddresses(): readonly SharedAddress[] | undefined;
  readonly consoleUrl: string;
  readonly consoleToken: string;
  /** A link that signs a browser in, once. */
  createConsoleLink(): string;
  readonly core: Core;
  readonly tools: Toolbox;
  /** Finishes accepted writes and releases the ports and the data folder. Safe to call twice. */
  close(): Promise<void>;
}

/** Replacements for the pauses of a node on MySQL. */
interface NodeTimes {
  readonly scanMs?: number;
  readonly renewalMs?: number;
}

/** Resolves once every port answers. With no options, the server lives in memory and takes free ports. */
export async function startServer(options: ServerOptions = {}, limits?: CoreLimits & NodeTimes): Promise<Server> {
  const { host, sharedHost, port, consolePort, log: write } = checkOptions(options);
  // A failed start is told by its one error, not also by what then goes wrong in stopping.
  let startFailed = false;
  const log: Log = (message, error) => {
    if (!startFailed) write(message, error);
  };
  const { dataDir } = options;
  const stops: (() => unknown)[] = [];
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= stopAll(stops));

  try {
    const embedded = await Store.open({ dataDir, log });
    stops.push(() => embedded.close());
    const url = options.mysql ?? (await readMysqlChoice(dataDir));
    const onMysql = typeof url === 'string' ? { url, ...(await import('./mysql-node.ts')) } : undefined;
    const startsAnyway = options.mysql === undefined;
    const database = await onMysql?.MysqlStore.open({
      url: onMysql.url,
      local: embedded,
      copyDir: dataDir,
      log,
      startsAnyway,
      scanMs: limits?.scanMs,
    });
    const core = new Core(database ?? embedded, log, switchFormat, limits);
    stops.push(
      () => database?.close(),
      () => core.close(),
    );
    core.access.allowHostsForThisRun(options.allowHosts ?? []);
    core.access.contextPaths.serveForThisRun(options.contextPaths ?? []);

    if (dataDir !== undefined && core.collection(demoCollection).all().size > 0) {
      await (await import('./tools/demo/leftovers.ts')).clearLeftovers(core, dataDir);
    }

    // Before any port opens, so that an app which starts with the server finds its configs.
    if (options.seed !== undefined) {
      await (await import('./transfer/seed.ts')).loadSeed(core, options.seed, options.seedNamespace);
    }

    const mayChoose = options.port === undefined && options.defaultPort !== undefined;
    const chosenPort = mayChoose ? protocolsById.nacos.setting?.load(core)?.port : undefined;
    const asked = { ...options, port: chosenPort ?? port };
    const ports = createProtocolPorts(core, host, asked);
    const { nacos } = ports;
    stops.push(...Object.values(ports).map((protocol) => () => protocol.stop()));

    if (onMysql && database)
      stops.push(await onMysql.joinNodes(core, database, () => nacos.address, limits?.renewalMs));

    const tools = new Toolbox({
      core,
      ports,
      dataDir,
      secrets: options.secrets,
      sdkHome: options.sdkHome ?? homedir(),
    });
    stops.push(() => tools.close());
    // Before any port opens, or an early app would get a leftover, or a 404 on which it deletes its snapshot.
    const follow =
      options.follow !== undefined || core.collection(followingCollection).all().size > 0
        ? tools.get((await import('./tools/follow/index.ts')).Follow)
        : undefined;
    await follow?.resume(options.follow, options.followNamespaces ?? []);
    await startProtocols(core, ports, asked, options.onPortTaken === 'keep-console');
    await follow?.connect();

    if (core.collection(linkCollection).all().size > 0) {
      await tools.get((await import('./tools/links/index.ts')).Links).resumed;
    }

    const consoleToken = await consoleTokenFor(dataDir);
    const rendererDir = options.rendererDir ?? fileURLToPath(new URL('renderer', import.meta.url));
    const context = { core, ports, tools, version: manifest.version, rendererDir };
    const site = await startConsole({ context, port: consolePort, token: consoleToken });
    stops.push(() => site.close());
    core.access.consoleUrl = site.url;
    if (options.trust?.length) await tools.get((await import('./tools/sharing/index.ts')).Sharing).trust(options.trust);
    const sharing =
      sharedHost === undefined
        ? undefined
        : await (await import('./console/sharing.ts')).startSharing(context, sharedHost);
    if (dataDir !== undefined)
      await writeRunningServer(dataDir, { port: nacos.basePort, consoleUrl: site.url, consoleToken });

    return {
      get port() {
        return nacos.basePort;
      },
      get grpcPort() {
        return nacos.basePort + grpcPortOffset;
      },
      consolePort: site.port,
      ...optionalPorts(({ id }) => (ports[id].status().state === 'running' ? ports[id].basePort : undefined)),
      get address() {
        return nacos.address;
      },
      sharedAddresses: () =>
        sharing?.status()?.addresses.map((one) => ({ ...one, problem: one.problem && wordsOf(one.problem) })),
      consoleUrl: site.url,
      consoleToken,
      createConsoleLink: () => site.createLink(),
      core,
      tools,
      close,
    };
  } catch (error) {
    startFailed = true;
    await close();
    throw error;
  }
}

/** In reverse order of starting, and all of them even if one fails: the store comes last. */
async function stopAll(stops: (() => unknown)[]): Promise<void> {
  const stop = stops.pop();
  if (!stop) return;
  try {
    await stop();
  } finally {
    await stopAll(stops);
  }
}
