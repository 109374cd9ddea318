import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { imitatedVersions, type ClientProtocol } from '../../client/link.ts';
import { simulatedClientId } from '../../core/clients/clients.ts';
import type { Core } from '../../core/index.ts';
import type { ConfigKey } from '../../model/config-key.ts';
import { releaseFor, type Release } from '../../model/config.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { Label } from '../../model/label-rule.ts';
import { say } from '../../model/messages/message.ts';
import { lookUp } from '../local-files/look-up.ts';
import type { Simulator } from '../simulator/index.ts';
import type { Control } from '../simulator/plan.ts';
import type { ClientDetail } from '../simulator/views.ts';
import { shopIds, type ShopId, type Why } from './model.ts';
import { shopOf } from './shop.ts';

const protocols: Record<ShopId, ClientProtocol> = { harbor: 'grpc', market: 'grpc', airport: 'http' };
/** The wait for clients is short, so that one blocked by a fault or a switch does not stall the presentation. */
const patienceMs = 3000;
const lookEveryMs = 15;

/** The demo's three simulated clients. Their files are in the simulator's folder, never in the user's. */
export class Shops {
  constructor(
    private readonly core: Core,
    private readonly simulator: Simulator,
    private readonly key: ConfigKey,
  ) {}

  clientId(shop: ShopId): string {
    return simulatedClientId(this.simulatedId(shop));
  }

  /** Without those that were removed on the Clients page. */
  async details(): Promise<Map<ShopId, ClientDetail>> {
    const details = await Promise.all(shopIds.map((shop) => this.simulator.detail(this.simulatedId(shop))));
    return new Map(shopIds.flatMap((shop, index) => (details[index] ? [[shop, details[index]] as const] : [])));
  }

  /** What the server would serve this shop's client now. */
  due(shop: ShopId): Release | undefined {
    const id = this.clientId(shop);
    return releaseFor(this.core.configs.get(this.key), this.core.clients.get(id)?.labels ?? { [Label.id]: id });
  }

  async startMissing(): Promise<void> {
    const present = await this.details();
    const { namespace, group, dataId } = this.key;
    for (const shop of shopIds.filter((each) => !present.has(each))) {
      await this.simulator.start({
        name: this.simulatedId(shop),
        appName: `${shop}-shop`,
        protocol: protocols[shop],
        namespace,
        keys: [{ group, dataId }],
      });
    }
  }

  control(shops: readonly ShopId[], control: Control): Promise<void> {
    return this.simulator.control(
      shops.map((shop) => this.simulatedId(shop)),
      control,
    );
  }

  async setFailover(shop: ShopId, content: string | null): Promise<void> {
    await this.simulator.setFailover(this.simulatedId(shop), this.key, content);
    await this.control([shop], 'check-now');
  }

  /** Waits until each client that can has caught up and is listening again. */
  async settle(): Promise<void> {
    const isSettled = ([shop, { state, step, values }]: [ShopId, ClientDetail]): boolean =>
      state !== 'running' ||
      (step.phase === 'waiting' &&
        (values[0]?.source === 'failover' || values[0]?.md5 === (this.due(shop)?.md5 ?? '')));
    // The timeout counts polls, not clock time, so that it does not run out while the machine is paused.
    for (let waitedMs = 0; waitedMs < patienceMs; waitedMs += lookEveryMs) {
      if ([...(await this.details())].every(isSettled)) return;
      await sleep(lookEveryMs);
    }
  }

  async why(shop: ShopId): Promise<Why> {
    const detail = (await this.details()).get(shop);
    if (detail?.home === undefined) throw new ConfdeskError('not-found', say('demo.client-removed', { shop }));
    const { home, server, protocol, state, values } = detail;
    const sdk = { sdk: 'java', version: imitatedVersions[protocol] } as const;
    const files = lookUp({ home, sdk, serverAddr: server, key: this.key });
    const due = this.due(shop);
    const place = (source: 'failover' | 'snapshot'): Why['places'][number] => {
      const file = files[source];
      const shortPath = file && relative(home, file.path);
      return { source, available: file !== undefined, banner: shopOf(file?.text)?.banner, path: file?.path, shortPath };
    };
    const banner = shopOf(due && this.core.configs.text(due))?.banner;
    return {
      winner: values[0]?.source ?? 'none',
      places: [place('failover'), { source: 'server', available: state === 'running', banner }, place('snapshot')],
    };
  }

  async remove(): Promise<void> {
    await this.simulator.remove(Array.from((await this.details()).values(), ({ id }) => id));
  }

  private simulatedId(shop: ShopId): string {
    return `${this.key.namespace}-${shop}`;
  }
}
