import type { ValueSource } from '../../client/config/model.ts';
import type { Lane } from '../inspect/push-views.ts';

/** The namespaces that demos have made, by id. Read at every start, so this file must stay light. */
export const demoCollection = 'demo';
export const demoDataId = 'shop.yaml';

/** One press of the key each. Several make up a step of the story. */
export const beats = [
  'ready',
  'discount',
  'replay',
  'gray',
  'promote',
  'mistake',
  'rollback',
  'outage',
  'failover',
  'stuck',
  'recover',
  'join',
] as const;
export type Beat = (typeof beats)[number];

export const shopIds = ['harbor', 'market', 'airport'] as const;
export type ShopId = (typeof shopIds)[number];

export const shopActions = ['disconnect', 'reconnect', 'restart', 'pin', 'unpin'] as const;
export type ShopAction = (typeof shopActions)[number];

export const demoLanguages = ['en', 'zh-CN'] as const;
export type DemoLanguage = (typeof demoLanguages)[number];

/** What an app makes of its config. */
export interface Shop {
  readonly banner: string;
  /** A CSS colour name or hex code. */
  readonly color?: string;
  /** In percent. */
  readonly discount: number;
  readonly items: readonly { readonly name: string; readonly price: number }[];
}

export interface Card {
  /** Means nothing outside this demo. */
  readonly id: string;
  /** Set for the demo's own clients; the others are guests. */
  readonly own?: ShopId;
  readonly name: string;
  readonly protocol: string;
  readonly sdk: string;
  readonly online: boolean;
  readonly md5: string;
  /** Absent while it has no config, or one that is not a shop. */
  readonly shop?: Shop;
  /** Of a guest, we know only which version it has reported. */
  readonly source: ValueSource | 'starting';
  readonly gray: boolean;
  /** The server would now serve this client a different version. */
  readonly behind: boolean;
  /** From accepting the publish until the client reported what it now holds. */
  readonly delayMs?: number;
}

export interface StagePush {
  readonly id: number;
  readonly kind: 'publish' | 'delete' | 'gray' | 'gray-end';
  /** Counts this demo's pushes. */
  readonly number: number;
  readonly storedMs: number;
  readonly spanMs: number;
  /** `clientId` is a card's id. */
  readonly lanes: readonly Lane[];
}

export interface Replay {
  /** Differs each time that one is asked for. */
  readonly take: number;
  readonly push: StagePush;
  /** By card. */
  readonly shops: Readonly<Record<string, { readonly before?: Shop; readonly after?: Shop }>>;
}

/** All that the page draws. It names no path, no address, and no config or client outside the demo. */
export interface Stage {
  readonly namespace: string;
  readonly beat: Beat;
  /** The gray release's text while there is one, else the formal one's. */
  readonly content: string;
  readonly gray: boolean;
  readonly cards: readonly Card[];
  /** The guest clients that do not fit on the stage. */
  readonly unseenGuests: number;
  readonly latestPush?: StagePush;
  readonly replay?: Replay;
}

/** The places that a client consults, in its order. */
export interface Why {
  readonly winner: ValueSource;
  readonly places: readonly {
    readonly source: Exclude<ValueSource, 'none'>;
    readonly available: boolean;
    readonly banner?: string;
    readonly path?: string;
    /** `path` below the client's own folder. */
    readonly shortPath?: string;
  }[];
}
