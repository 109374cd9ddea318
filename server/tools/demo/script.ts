import { shopIds, type Beat } from './model.ts';
import { wording } from './shop.ts';
import type { Show } from './show.ts';

/** It long-polls: a gRPC client notices a failover file only while it is in sync with the server. */
const troubled = 'airport';

/** What each key press does. The script only makes changes; the stage shows their observed effects. */
export const script: Record<Exclude<Beat, 'ready'>, (show: Show) => unknown> = {
  discount: (show) =>
    show.publish(show.edited({ banner: wording[show.language].discount, color: 'crimson', discount: 20 })),
  replay: (show) => show.replayLatest(),
  gray: (show) => show.publish(show.edited({ banner: wording[show.language].gray, color: 'blueviolet' }), 'market'),
  promote: (show) => show.promote(),
  async mistake(show) {
    show.rememberAsGood();
    await show.publish(show.edited({ banner: wording[show.language].mistake, color: 'chocolate', discount: 100 }));
  },
  rollback: (show) => show.restoreGood(),
  async outage({ shops }) {
    await shops.control(shopIds, 'disconnect');
    await shops.control([troubled], 'restart');
  },
  async failover(show) {
    await show.act(troubled, 'pin');
    await show.shops.control(shopIds, 'reconnect');
  },
  stuck: (show) =>
    show.publish(show.edited({ banner: wording[show.language].weekend, color: 'royalblue', discount: 30 })),
  recover: (show) => show.act(troubled, 'unpin'),
  join: () => undefined,
};
