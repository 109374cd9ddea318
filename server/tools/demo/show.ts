import type { Core } from '../../core/index.ts';
import type { Push } from '../../core/trace/pushes.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { consoleAuthor } from '../../model/config.ts';
import { grayTargetFor } from '../../model/gray-target.ts';
import type { Beat, DemoLanguage, ShopAction, ShopId } from './model.ts';
import { editShop, openingText, wording, type ShopEdit } from './shop.ts';
import type { Shops } from './shops.ts';

/** One run of the demo, and the moves that the script and an improvising presenter share. */
export class Show {
  beat: Beat = 'ready';
  replay: { readonly take: number; readonly pushId: number } | undefined;
  private takes = 0;
  private goodRevisionId: number | undefined;

  constructor(
    readonly core: Core,
    readonly key: ConfigKey,
    readonly language: DemoLanguage,
    readonly shops: Shops,
  ) {}

  /** Those that changed something for a client, oldest first. A publish that also ends a gray release is one. */
  pushes(): Push[] {
    const byWrite = new Map<number, Push>();
    for (const push of this.core.pushes.list().reverse()) {
      if (keyId(push.key) !== keyId(this.key) || push.deliveries.length === 0) continue;
      const first = byWrite.get(push.acceptedAt);
      byWrite.set(push.acceptedAt, first ? { ...first, deliveries: [...first.deliveries, ...push.deliveries] } : push);
    }
    return [...byWrite.values()];
  }

  edited(edit: ShopEdit): string {
    const formal = this.core.configs.get(this.key)?.formal;
    return editShop(formal ? this.core.configs.text(formal) : '', edit, this.language);
  }

  /** To one shop as a gray release, or else to all, which ends any gray release. */
  async publish(content: string, only?: ShopId): Promise<void> {
    const gray = only && grayTargetFor({ kind: 'client', values: [this.shops.clientId(only)] });
    await this.core.configs.edit(consoleAuthor, (editor) => {
      const { grays } = editor.publish({ ...this.key, content, gray });
      if (!gray) for (const { name } of grays) editor.stopGray(this.key, name);
    });
  }

  async promote(): Promise<void> {
    const gray = this.core.configs.get(this.key)?.grays[0];
    if (gray) await this.core.configs.promoteGray(this.key, gray.name, consoleAuthor);
  }

  /** Ends a gray release if there is one, and else brings back the version before. */
  async rollBack(): Promise<void> {
    const { configs } = this.core;
    const config = configs.get(this.key);
    const gray = config?.grays[0];
    if (gray) {
      await configs.edit(consoleAuthor, (editor) => editor.stopGray(this.key, gray.name));
      return;
    }
    const earlier = configs.history(this.key).find((each) => !each.gray && each.md5 !== config?.formal?.md5);
    if (earlier) await configs.restore(this.key, earlier.id, consoleAuthor);
  }

  rememberAsGood(): void {
    this.goodRevisionId = this.core.configs.history(this.key).find(({ gray }) => !gray)?.id;
  }

  /** Not simply the version before, since the presenter may have published others after the mistake. */
  async restoreGood(): Promise<void> {
    const { core, key, goodRevisionId } = this;
    // Its history may have been erased meanwhile.
    const good = core.configs.history(key).find(({ id }) => id === goodRevisionId);
    if (!good) return this.publish(openingText(this.language));
    await core.configs.edit(consoleAuthor, (editor) => {
      for (const { name } of core.configs.restoreWithin(editor, key, good.id).grays) editor.stopGray(key, name);
    });
  }

  replayLatest(): void {
    const push = this.pushes().at(-1);
    this.replay = push && { take: ++this.takes, pushId: push.id };
  }

  act(shop: ShopId, action: ShopAction): Promise<void> {
    if (action === 'unpin') return this.shops.setFailover(shop, null);
    if (action !== 'pin') return this.shops.control([shop], action);
    return this.shops.setFailover(shop, this.edited({ banner: wording[this.language].pinned, color: 'slategray' }));
  }
}
