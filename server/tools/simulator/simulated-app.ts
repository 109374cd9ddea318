import { ConfigClient, type ConfigName, type ConfigValue } from '../../client/config-client.ts';
import type { ContentPool } from '../../client/config/content-pool.ts';
import { NamingClient } from '../../client/naming-client.ts';
import type { Registration } from '../../client/naming/model.ts';
import { Network } from '../../client/network.ts';
import { Timeline } from '../../client/timeline.ts';
import { nameId } from '../../model/config-key.ts';
import { ConfdeskError, reasonFor } from '../../model/errors.ts';
import { say, type Message } from '../../model/messages/message.ts';
import { snapshotCrowd, type ClientState, type Control, type Plan } from './plan.ts';
import type { ListenerCall, Step } from './views.ts';

const keptSteps = 16;
const keptCalls = 30;

export interface AppIdentity {
  readonly id: string;
  readonly ip: string | undefined;
  readonly registration: Registration | undefined;
  /** Absent for an app that keeps no files. */
  readonly home: string | undefined;
}

export interface AppHost {
  readonly contents: ContentPool;
  changed(): void;
  /** A listener was given content that its app did not have. */
  pushed(app: SimulatedApp, call: ListenerCall): void;
}

export interface AppValue extends ConfigValue {
  readonly since: number;
  readonly error?: Message;
}

/** An app that reads its configs at the start and then listens to them, as Spring does. Its files outlive a restart. */
export class SimulatedApp {
  client: ConfigClient;
  naming: NamingClient | undefined;
  step: Step = { at: Date.now(), phase: 'starting' };
  steps: Step[] = [];
  calls: ListenerCall[] = [];
  callCount = 0;
  unplugged = false;
  readonly values = new Map<string, AppValue>();
  private life: 'running' | 'paused' | 'killed' = 'running';
  private readonly network = new Network();
  private flakyNetwork: Timeline | undefined;

  constructor(
    readonly identity: AppIdentity,
    readonly plan: Plan,
    readonly host: AppHost,
  ) {
    this.client = this.newClient();
  }

  get state(): ClientState {
    return this.life === 'running' && this.network.cut ? 'disconnected' : this.life;
  }

  /** After `restart`, the caller runs `boot`. */
  control(control: Control): void {
    const { timeline } = this.client.link;
    switch (control) {
      case 'pause':
      case 'resume':
        if (this.life === 'killed') return;
        this.life = control === 'pause' ? 'paused' : 'running';
        timeline[control]();
        break;
      case 'disconnect':
      case 'reconnect':
        this.unplugged = control === 'disconnect';
        this.setNetwork(true);
        if (!this.unplugged) timeline.hurry();
        break;
      case 'check-now':
        if (this.life === 'running') this.client.checkNow();
        break;
      case 'kill':
        this.kill();
        break;
      case 'restart':
        this.kill();
        this.life = 'running';
        this.naming = undefined;
        this.values.clear();
        [this.steps, this.calls, this.callCount] = [[], [], 0];
        this.step = { at: Date.now(), phase: 'starting' };
        this.client = this.newClient();
    }
    this.host.changed();
  }

  /** Takes the client that is to boot, since a restart may have replaced it while it waited for its turn. */
  async boot(client: ConfigClient): Promise<void> {
    const { timeline } = client.link;
    try {
      await timeline.proceed();
      this.record({ at: Date.now(), phase: 'starting' });
      this.startFlakyNetwork();
      for (const name of this.plan.keys) {
        const value = await client
          .get(name)
          .catch((error: unknown) => ({ content: null, source: 'none' as const, error: reasonFor(error) }));
        await timeline.proceed();
        this.values.set(nameId(name), { since: Date.now(), ...value });
      }
    } catch (error) {
      if (timeline.stopped) return;
      throw error;
    }
    this.startNaming();
    const executor = this.plan.listener === 'slow-executor';
    for (const name of this.plan.keys) {
      client.addListener(name, (content, source) => this.listen(client, name, { content, source }), { executor });
    }
  }

  private kill(): void {
    this.life = 'killed';
    this.client.close();
    this.naming?.close();
    this.flakyNetwork?.stop();
    this.setNetwork(true);
  }

  private startNaming(): void {
    const { registration, home } = this.identity;
    const { subscribe, namingLoadCacheAtStart, keys } = this.plan;
    if (!registration && subscribe.length === 0) return;
    const onChange = (): void => this.host.changed();
    const naming = (this.naming = new NamingClient(this.client.link, { home, namingLoadCacheAtStart, onChange }));
    if (registration) naming.register(registration);
    for (const service of subscribe) naming.subscribe(service, onChange);
    if (keys.length === 0) this.record({ at: Date.now(), phase: 'waiting' });
  }

  private newClient(): ConfigClient {
    const { id: simulatedId, ip, home } = this.identity;
    return new ConfigClient({
      ...this.plan,
      snapshots: this.plan.snapshots ?? this.plan.count <= snapshotCrowd,
      simulatedId,
      ip,
      home,
      network: this.network,
      contents: this.host.contents,
      onPhase: ({ error, ...change }) =>
        this.record({ at: Date.now(), error: error === undefined ? undefined : reasonFor(error), ...change }),
    });
  }

  private async listen(client: ConfigClient, name: ConfigName, value: ConfigValue): Promise<void> {
    const { listener, listenerDelayMs } = this.plan;
    const md5 = client.entryOf(name)?.md5 ?? this.host.contents.md5Of(value.content);
    const call: ListenerCall = { md5, at: Date.now(), outcome: 'running', ...name, ...value };
    keepLast(this.calls, call, keptCalls);
    this.callCount++;
    if (this.values.get(nameId(name))?.content !== value.content) this.host.pushed(this, call);

    if (listener === 'throwing') {
      call.outcome = 'threw';
      throw new ConfdeskError('invalid', say('simulator.listener-threw'));
    }
    if (listener !== 'normal') await client.link.timeline.sleep(listenerDelayMs);
    call.outcome = 'returned';
    this.values.set(nameId(name), { since: Date.now(), ...value });
    this.host.changed();
  }

  private record(step: Step): void {
    // Keep only the latest of identical waiting steps, so that an idle client does not fill its timeline.
    if (step.phase === 'waiting' && this.step.phase === 'waiting' && step.forMs === this.step.forMs) this.steps.pop();
    this.step = step;
    keepLast(this.steps, step, keptSteps);
    this.host.changed();
  }

  private setNetwork(up: boolean): void {
    if (up && !this.unplugged) this.network.plugIn();
    else this.network.unplug();
    this.host.changed();
  }

  private startFlakyNetwork(): void {
    const { flaky } = this.plan;
    if (!flaky) return;
    const flakyNetwork = (this.flakyNetwork = new Timeline());
    const stayFor = async (up: boolean, meanMs: number): Promise<void> => {
      this.setNetwork(up);
      await flakyNetwork.sleep(meanMs * (0.5 + Math.random()));
    };
    flakyNetwork.repeat(
      () => stayFor(true, flaky.upMs).then(() => stayFor(false, flaky.downMs)),
      () => 0,
    );
  }
}

function keepLast<Item>(items: Item[], item: Item, limit: number): void {
  if (items.push(item) > limit) items.shift();
}
