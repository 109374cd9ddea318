import { LRUCache } from 'lru-cache';
import type { Client, Holding } from '../../core/clients/client.ts';
import type { Delivery, Push } from '../../core/trace/pushes.ts';
import { grayNameOf } from '../../model/config.ts';
import { md5Held, releaseDue, verdictOn } from '../inspect/standing.ts';
import type { ClientDetail } from '../simulator/views.ts';
import { shopIds, type Card, type Replay, type Shop, type ShopId, type Stage, type StagePush } from './model.ts';
import { shopOf } from './shop.ts';
import type { Show } from './show.ts';

const limits = { guests: 9, versions: 100 };

/** Draws a show's stage from the server's records and the clients' own state. Every text passes through `filter`. */
export class StageView {
  private readonly guestIds = new WeakMap<Client, string>();
  private guestCount = 0;
  /** By MD5. The stage is drawn up to ten times a second. */
  private readonly shops = new LRUCache<string, { shop: Shop | undefined }>({ max: limits.versions });

  constructor(
    private readonly show: Show,
    private readonly filter: (text: string) => string = (text) => text,
  ) {}

  async draw(): Promise<Stage> {
    const { core, key, shops } = this.show;
    const details = await shops.details();
    const pushes = this.show.pushes();
    const latest = pushes.at(-1);
    const ownIds = shopIds.map((shop) => shops.clientId(shop));
    const guests = [...core.clients.listenersOf(key)].filter(({ client }) => !ownIds.includes(client.id));
    const cards = new Map([
      ...Array.from(details, ([shop, detail]) => [shops.clientId(shop), this.ownCard(shop, detail, pushes)] as const),
      ...guests.slice(0, limits.guests).map((guest) => [guest.client.id, this.guestCard(guest, pushes)] as const),
    ]);
    const config = core.configs.get(key);
    const release = config?.grays[0] ?? config?.formal;
    return {
      namespace: key.namespace,
      beat: this.show.beat,
      content: release ? this.filter(core.configs.text(release)) : '',
      gray: grayNameOf(release) !== undefined,
      cards: [...cards.values()],
      unseenGuests: Math.max(0, guests.length - limits.guests),
      latestPush: latest && stagePush(latest, pushes, cards),
      replay: this.replay(pushes, cards),
    };
  }

  private ownCard(shop: ShopId, { protocol, state, values: [value] }: ClientDetail, pushes: Push[]): Card {
    const due = this.show.shops.due(shop);
    const md5 = value?.md5 ?? '';
    return {
      id: shop,
      own: shop,
      name: shop,
      protocol,
      sdk: '',
      online: state === 'running',
      md5,
      shop: this.shopBy(md5, value?.content),
      source: value?.source ?? 'starting',
      gray: grayNameOf(due) !== undefined && due?.md5 === md5,
      behind: value !== undefined && md5 !== (due?.md5 ?? ''),
      delayMs: value?.source === 'server' ? delayOf(pushes, this.show.shops.clientId(shop), md5) : undefined,
    };
  }

  private guestCard(holding: Holding, pushes: Push[]): Card {
    const { client } = holding;
    const { protocol, sdk, sdkVersion } = client.identity;
    const id = this.guestIds.get(client) ?? `guest-${++this.guestCount}`;
    this.guestIds.set(client, id);
    const [md5, due] = [md5Held(holding), releaseDue(this.show.core, holding)];
    return {
      id,
      name: this.filter(client.nickname),
      protocol: protocol.replace('nacos-', ''),
      sdk: `${sdk} ${sdkVersion}`.trim(),
      online: true,
      md5,
      shop: this.shopBy(md5),
      source: md5 === '' ? 'starting' : 'server',
      gray: grayNameOf(due) !== undefined && due?.md5 === md5,
      behind: verdictOn(this.show.core, holding).standing === 'behind',
      delayMs: delayOf(pushes, client.id, md5),
    };
  }

  private replay(pushes: Push[], cards: ReadonlyMap<string, Card>): Replay | undefined {
    const { replay, core, key } = this.show;
    const push = pushes.find(({ id }) => id === replay?.pushId);
    if (!replay || !push) return undefined;
    const earlier = pushes.slice(0, pushes.indexOf(push));
    const formalBefore = core.configs.history(key, limits.versions).find(({ at, gray }) => !gray && at < push.at);
    const shops = push.deliveries.flatMap(({ clientId, md5 }) => {
      const card = cards.get(clientId);
      if (!card) return [];
      const before = lastDelivery(earlier, clientId) ?? formalBefore;
      return [[card.id, { before: this.shopBy(before?.md5 ?? ''), after: this.shopBy(md5) }] as const];
    });
    return { take: replay.take, push: stagePush(push, pushes, cards), shops: Object.fromEntries(shops) };
  }

  /** Without `content`, the version of that MD5 in the history. */
  private shopBy(md5: string, content?: string | null): Shop | undefined {
    const known = this.shops.get(md5);
    if (known) return known.shop;
    const { core, key } = this.show;
    const revision = content ? undefined : core.configs.history(key, limits.versions).find((each) => each.md5 === md5);
    const text = content ?? (revision && core.configs.text(revision));
    if (text === undefined) return undefined;
    const shop = shopOf(this.filter(text));
    this.shops.set(md5, { shop });
    return shop;
  }
}

function lastDelivery(pushes: readonly Push[], clientId: string): Delivery | undefined {
  const isTheirs = (delivery: Delivery): boolean => delivery.clientId === clientId;
  return pushes.findLast(({ deliveries }) => deliveries.some(isTheirs))?.deliveries.findLast(isTheirs);
}

function delayOf(pushes: readonly Push[], clientId: string, md5: string): number | undefined {
  const latest = lastDelivery(pushes, clientId);
  return latest?.md5 === md5 ? latest.receivedMs : undefined;
}

function stagePush(push: Push, all: readonly Push[], cards: ReadonlyMap<string, Card>): StagePush {
  const { id, action, gray, storedMs, deliveries } = push;
  const lanes = deliveries.flatMap(({ clientId, notifiedMs, fetchedMs, receivedMs }) => {
    const card = cards.get(clientId);
    return card ? [{ clientId: card.id, nickname: card.name, notifiedMs, fetchedMs, receivedMs }] : [];
  });
  return {
    id,
    kind: gray === undefined ? (action === 'delete' ? 'delete' : 'publish') : action === 'delete' ? 'gray-end' : 'gray',
    number: all.indexOf(push) + 1,
    storedMs,
    spanMs: Math.max(
      storedMs,
      ...lanes.flatMap((lane) => [lane.notifiedMs ?? 0, lane.fetchedMs ?? 0, lane.receivedMs ?? 0]),
    ),
    lanes,
  };
}
