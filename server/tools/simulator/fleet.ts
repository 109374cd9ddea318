import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ContentPool } from '../../client/config/content-pool.ts';
import type { ConfigName } from '../../client/config/model.ts';
import { writeNewer } from '../../client/local-disk.ts';
import { nameId } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { inSlices } from '../../runtime/slices.ts';
import { detailOf, rowOf } from './describe-app.ts';
import { socketAllowance, socketsOf } from './open-files.ts';
import { maxSimulatedClients, type ClientState, type Control, type Plan } from './plan.ts';
import { SimulatedApp, type AppHost } from './simulated-app.ts';
import type { ClientDetail, ClientRow, Summary } from './views.ts';

/** Apps boot this many at a time, so that the server has turns to spare for everyone else. */
const bootingAtOnce = 32;
/** An app that waits for a silent server does not hold up the next for longer. */
const bootTurnMs = 250;

/** Ids, or all clients. */
export type Selection = readonly string[] | 'all';

export interface ListQuery {
  /** Matches id, app, IP and server. */
  readonly text?: string;
  readonly state?: ClientState;
  readonly limit?: number;
}

export interface FleetOptions {
  /** Receives a folder for each client. Without it they keep no files. */
  readonly folder?: string;
  /** The address of a server in this process, where a connection costs two file handles. */
  readonly ownServer?: string;
  readonly onChange?: () => void;
  readonly onPush?: AppHost['pushed'];
}

/** All the simulated clients of one thread. It blocks on files, so a server keeps it in a thread of its own. */
export class Fleet {
  private readonly apps = new Map<string, SimulatedApp>();
  private readonly bootQueue: (() => Promise<void>)[] = [];
  private booting = 0;
  private serial = 0;
  private readonly allowance = socketAllowance();
  private readonly host: AppHost;

  constructor(private readonly options: FleetOptions = {}) {
    this.host = {
      contents: new ContentPool(),
      changed: () => options.onChange?.(),
      pushed: (app, call) => options.onPush?.(app, call),
    };
  }

  /** Returns the new clients' ids at once; they boot in turn. */
  start(given: Plan): string[] {
    const plan = { ...given, keys: [...new Map(given.keys.map((name) => [nameId(name), name])).values()] };
    this.checkRoom(plan);
    const { folder } = this.options;
    const apps = this.idsFor(plan).map((id, index) => {
      const home = folder === undefined ? undefined : join(folder, `${++this.serial}-${id}`);
      const ip = plan.ip && addressAfter(plan.ip, index);
      const { register } = plan;
      const registration = register && { ...register, ip: ip ?? '127.0.0.1', port: register.port + (ip ? 0 : index) };
      return new SimulatedApp({ id, home, ip, registration }, plan, this.host);
    });
    for (const app of apps) this.apps.set(app.identity.id, app);
    this.boot(apps);
    return apps.map((app) => app.identity.id);
  }

  async control(selection: Selection, control: Control): Promise<void> {
    await inSlices(this.select(selection), (app) => {
      if (this.apps.get(app.identity.id) !== app) return;
      app.control(control);
      if (control === 'restart') this.boot([app]);
    });
  }

  /** Kills the clients and deletes their files. Returns their ids. */
  async remove(selection: Selection): Promise<string[]> {
    const apps = this.select(selection);
    for (const app of apps) this.apps.delete(app.identity.id);
    await inSlices(apps, (app) => app.control('kill'));
    await inSlices(apps, ({ identity: { home } }) => {
      if (home) rmSync(home, { recursive: true, force: true });
    });
    return apps.map((app) => app.identity.id);
  }

  /** Writes the failover file, or with null removes it. The client notices when its SDK would, or on `check-now`. */
  setFailover(id: string, name: ConfigName, content: string | null): void {
    const { files } = this.app(id).client;
    if (!files) throw new ConfdeskError('invalid', say('simulator.no-files', { id }));
    writeNewer(files.pathsOf(name).failover, content ?? undefined);
    this.host.changed();
  }

  /** Turning it on first copies the client's present lists into its failover folder. */
  setNamingFailover(id: string, on: boolean): void {
    const { naming } = this.app(id);
    if (!naming?.files) throw new ConfdeskError('invalid', say('simulator.no-naming-files', { id }));
    naming.files.setSwitch(on, naming.listings);
    this.host.changed();
  }

  summary(): Summary {
    const summary = {
      total: this.apps.size,
      running: 0,
      disconnected: 0,
      paused: 0,
      killed: 0,
      listening: 0,
      calls: 0,
    };
    for (const { state, step, callCount } of this.apps.values()) {
      summary[state]++;
      summary.calls += callCount;
      if (state === 'running' && step.phase === 'waiting') summary.listening++;
    }
    return summary;
  }

  list({ text = '', state, limit = 500 }: ListQuery = {}): { rows: ClientRow[]; matching: number } {
    const wanted = text.trim().toLowerCase();
    const matches = ({ identity: { id, ip }, plan }: SimulatedApp): boolean =>
      [id, ip, plan.appName, plan.serverAddr, plan.endpoint].some((field) => field?.toLowerCase().includes(wanted));
    const apps = [...this.apps.values()].filter((app) => (!state || app.state === state) && matches(app));
    return { rows: apps.slice(0, limit).map(rowOf), matching: apps.length };
  }

  detail(id: string): ClientDetail | undefined {
    const app = this.apps.get(id);
    return app && detailOf(app);
  }

  private app(id: string): SimulatedApp {
    const app = this.apps.get(id);
    if (!app) throw new ConfdeskError('not-found', say('simulator.no-client', { id }));
    return app;
  }

  private select(selection: Selection): SimulatedApp[] {
    return selection === 'all' ? [...this.apps.values()] : selection.map((id) => this.app(id));
  }

  /** Numbers that are taken are skipped, so the same plan can be started twice. */
  private idsFor({ name, count }: Plan): string[] {
    if (name !== undefined && count === 1) {
      if (!this.apps.has(name)) return [name];
      throw new ConfdeskError('exists', say('simulator.name-taken', { name }), { field: 'name' });
    }
    const ids: string[] = [];
    for (let number = 1; ids.length < count; number++) {
      const id = `${name ?? 'sim'}-${number}`;
      if (!this.apps.has(id)) ids.push(id);
    }
    return ids;
  }

  private checkRoom(plan: Plan): void {
    const sockets = (each: Plan): number => socketsOf(each) * (each.serverAddr === this.options.ownServer ? 2 : 1);
    const used = [...this.apps.values()].reduce((sum, app) => sum + sockets(app.plan), 0);
    const byLimit = maxSimulatedClients - this.apps.size;
    const room = Math.max(0, Math.min(byLimit, Math.floor((this.allowance - used) / sockets(plan))));
    if (plan.count <= room) return;
    const reason =
      room === byLimit
        ? say('simulator.client-limit', { room, max: maxSimulatedClients })
        : say('simulator.open-file-limit', { room });
    throw new ConfdeskError('too-large', reason, { field: 'count' });
  }

  private boot(apps: readonly SimulatedApp[]): void {
    for (const app of apps) this.bootQueue.push(app.boot.bind(app, app.client));
    this.host.changed();
    this.bootNext();
  }

  private bootNext(): void {
    while (this.booting < bootingAtOnce) {
      const boot = this.bootQueue.shift();
      if (!boot) return;
      this.booting++;
      void new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, bootTurnMs);
        void boot().finally(() => {
          clearTimeout(timer);
          setImmediate(resolve);
        });
      }).then(() => {
        this.booting--;
        this.bootNext();
      });
    }
  }
}

function addressAfter(ip: string, steps: number): string {
  const bytes = Buffer.from(ip.split('.').map(Number));
  bytes.writeUInt32BE((bytes.readUInt32BE() + steps) % 2 ** 32);
  return bytes.join('.');
}
