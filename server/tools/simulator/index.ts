import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConfigName } from '../../client/config/model.ts';
import { simulatedClientId } from '../../core/clients/clients.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { FleetThread } from './fleet-thread.ts';
import type { ListQuery, Selection } from './fleet.ts';
import { parsePlan, type Control, type PlanInput } from './plan.ts';
import type { ClientDetail, ClientRow, Summary } from './views.ts';

const nobody: Summary = { total: 0, running: 0, disconnected: 0, paused: 0, killed: 0, listening: 0, calls: 0 };

interface Run {
  readonly thread: FleetThread;
  readonly folder: string;
}

/**
 * Simulated clients, over real sockets. Their thread and their folder exist only while there are any.
 * Every change marks the topic `simulator`.
 */
export class Simulator implements Tool {
  private run: Run | undefined;
  private opening: Promise<Run> | undefined;
  private cleaning: Promise<unknown> = Promise.resolve();
  /** Starts and removals under way, which need the thread. */
  private tasks = 0;
  private closed = false;

  constructor(private readonly host: ToolHost) {}

  summary(): Summary {
    return this.run?.thread.summary ?? nobody;
  }

  /** Resolves with the ids once the clients exist; they then boot in turn. */
  async start(input: PlanInput): Promise<string[]> {
    const plan = parsePlan(input);
    const serverAddr = plan.serverAddr || (plan.endpoint ? undefined : this.host.ports.nacos.address);
    return this.withThreadKept(async () => {
      const { thread } = this.run ?? (await (this.opening ??= this.open().finally(() => (this.opening = undefined))));
      return thread.change((fleet) => fleet.start({ ...plan, serverAddr }));
    });
  }

  /** `reconnect` also cuts short the SDK's wait before its next try. */
  async control(selection: Selection, control: Control): Promise<void> {
    await this.threadFor(selection)?.change((fleet) => fleet.control(selection, control));
  }

  /** Writes a client's failover file, or with null removes it. Follow it with `check-now` to skip the SDK's delay. */
  async setFailover(id: string, name: ConfigName, content: string | null): Promise<void> {
    await this.threadFor([id])?.calls.setFailover(id, name, content);
  }

  async setNamingFailover(id: string, on: boolean): Promise<void> {
    await this.threadFor([id])?.calls.setNamingFailover(id, on);
  }

  /** Kills the clients, deletes their files and drops the server's records of them. */
  async remove(selection: Selection): Promise<void> {
    await this.forget(
      (await this.withThreadKept(async () => this.threadFor(selection)?.change((fleet) => fleet.remove(selection)))) ??
        [],
    );
  }

  async list(query?: ListQuery): Promise<{ rows: ClientRow[]; matching: number }> {
    return (await this.run?.thread.calls.list(query).catch(unlessStopped)) ?? { rows: [], matching: 0 };
  }

  async detail(id: string): Promise<ClientDetail | undefined> {
    return this.run?.thread.calls.detail(id).catch(unlessStopped);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.opening?.catch(() => undefined);
    await this.end();
  }

  private threadFor(selection: Selection): FleetThread | undefined {
    if (this.run || selection === 'all' || selection.length === 0) return this.run?.thread;
    throw new ConfdeskError('not-found', say('simulator.no-client', { id: selection.join('", "') }));
  }

  private async open(): Promise<Run> {
    if (this.closed) throw new ConfdeskError('stopped', say('general.stopping'));
    const { core, dataDir, ports } = this.host;
    await this.cleaning;
    const folder = await (dataDir === undefined
      ? mkdtemp(join(tmpdir(), 'confdesk-simulator-'))
      : emptyFolder(dataDir));
    const thread = new FleetThread(
      { folder, ownServer: ports.nacos.address },
      {
        onChange: () => core.changes.mark('simulator'),
        onCrash: (error) => {
          core.log('The simulator failed, and its clients are gone.', error);
          void this.end();
        },
      },
    );
    return (this.run = { thread, folder });
  }

  private async withThreadKept<Result>(task: () => Promise<Result>): Promise<Result> {
    this.tasks++;
    try {
      return await task();
    } finally {
      if (--this.tasks === 0 && this.summary().total === 0) await this.end();
    }
  }

  private async end(): Promise<void> {
    const { run, host } = this;
    this.run = undefined;
    if (run) {
      this.cleaning = run.thread
        .stop()
        .then(() => rm(run.folder, { recursive: true, force: true }))
        .catch((error: unknown) => host.core.log(`The folder ${run.folder} could not be removed.`, error));
      host.core.changes.mark('simulator');
    }
    await this.cleaning;
  }

  /** The server keeps a client until it has seen its socket close, which takes a moment. */
  private async forget(ids: readonly string[]): Promise<void> {
    const { clients } = this.host.core;
    let known = ids.map(simulatedClientId);
    for (let round = 0; round < 40 && known.length > 0; round++) {
      if (round > 0) await sleep(25);
      for (const id of known) clients.forget(id);
      known = known.filter((id) => clients.get(id));
    }
  }
}

const folderIn = (dataDir: string): string => join(dataDir, 'simulator');

/** Those of a process that was killed. Only while no simulated client runs. */
export function removeLeftFiles(dataDir: string): Promise<void> {
  return rm(folderIn(dataDir), { recursive: true, force: true });
}

async function emptyFolder(dataDir: string): Promise<string> {
  const folder = folderIn(dataDir);
  await removeLeftFiles(dataDir);
  await mkdir(folder, { mode: 0o700 });
  return folder;
}

/** A question that the last client's removal overtook has no answer, which is no failure. */
function unlessStopped(error: unknown): undefined {
  if (error instanceof ConfdeskError && error.code === 'stopped') return undefined;
  throw error;
}
