import type { Topic } from '../../core/changes.ts';
import { maskSecrets } from '../../formats/secrets.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { Turns } from '../../runtime/turns.ts';
import { Simulator } from '../simulator/index.ts';
import type { Tool, ToolHost } from '../toolbox.ts';
import { beats, type Beat, type DemoLanguage, type ShopId, type Stage, type Why } from './model.ts';
import { clearDemos, createDemoConfig } from './namespace.ts';
import { script } from './script.ts';
import { Shops } from './shops.ts';
import { Show } from './show.ts';
import { StageView } from './stage.ts';

const stageTopics: readonly Topic[] = ['configs', 'pushes', 'clients', 'simulator'];

interface Run {
  readonly show: Show;
  readonly presenter: StageView;
  readonly audience: StageView;
}

/** The demo: one throwaway config and three simulated clients. Whatever changes its stage marks the topic `demo`. */
export class Demo implements Tool {
  private run: Run | undefined;
  private readonly turns = new Turns();
  private readonly simulator: Simulator;
  private readonly unsubscribe: () => void;

  constructor(private readonly host: ToolHost) {
    const { changes } = host.core;
    this.simulator = host.tools.get(Simulator);
    this.unsubscribe = changes.subscribe((topic) => {
      if (this.run && stageTopics.includes(topic)) changes.mark('demo');
    });
  }

  /** Its namespace is new at each start. */
  get key(): ConfigKey | undefined {
    return this.run?.show.key;
  }

  async view(): Promise<Stage | null> {
    return (await this.run?.presenter.draw()) ?? null;
  }

  /** What may be sent to other machines: the stage with its secrets masked. */
  async publicView(): Promise<Stage | null> {
    return (await this.run?.audience.draw()) ?? null;
  }

  async why(shop: ShopId): Promise<Why | null> {
    return (await this.run?.show.shops.why(shop)) ?? null;
  }

  /** Resolves once the clients listen. A demo that is running goes on. */
  start(language: DemoLanguage): Promise<void> {
    return this.inTurn(async () => {
      if (this.run) return;
      if (this.host.core.storageStatus().database) throw new ConfdeskError('invalid', say('storage.mysql.no-demo'));
      const { core, ports } = this.host;
      if (ports.nacos.status().state !== 'running') {
        throw new ConfdeskError('stopped', say('demo.needs-server'));
      }
      const key = await createDemoConfig(core, language);
      const shops = new Shops(core, this.simulator, key);
      try {
        await shops.startMissing();
        await shops.settle();
      } catch (error) {
        await shops.remove();
        await clearDemos(core);
        throw error;
      }
      const show = new Show(core, key, language, shops);
      this.run = { show, presenter: new StageView(show), audience: new StageView(show, maskSecrets) };
    });
  }

  /** Plays the beat after `from`. If the demo has moved on, as when two tabs press the key, it does nothing. */
  next(from: Beat): Promise<void> {
    return this.perform(async (show) => {
      const beat = beats[beats.indexOf(from) + 1];
      if (show.beat !== from || beat === undefined || beat === 'ready') return;
      await show.shops.startMissing();
      await show.shops.settle();
      await script[beat](show);
      show.beat = beat;
    });
  }

  /** Any move also stops a running replay, because the cards must show the live state again. */
  perform(move: (show: Show) => unknown): Promise<void> {
    return this.inTurn(async () => {
      if (!this.run) throw new ConfdeskError('not-found', say('demo.not-running'));
      this.run.show.replay = undefined;
      await move(this.run.show);
    });
  }

  reset(): Promise<void> {
    return this.inTurn(async () => {
      await this.run?.show.shops.remove();
      await clearDemos(this.host.core);
      this.run = undefined;
    });
  }

  async close(): Promise<void> {
    this.unsubscribe();
    await this.reset();
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    return this.turns.take(task).finally(() => this.host.core.changes.mark('demo'));
  }
}
