import { ServerResponse } from 'node:http';
import { afterEach, expect, test, vi } from 'vitest';
import { keyId } from '../../server/model/config-key.ts';
import { Connection } from '../../server/protocols/nacos/grpc/connection.ts';
import { Journal } from '../../server/storage/embedded/journal.ts';
import { State } from '../../server/storage/embedded/state.ts';
import { Transaction } from '../../server/storage/transaction.ts';
import { guarantees, ModelRun } from './model-run.ts';
import { seed, setting } from './support.ts';

const steps = 200;
const seeds = Array.from({ length: setting('MODEL_RUNS', 1) }, (_, index) => seed + index);

vi.setConfig({ testTimeout: 180_000 });
afterEach(() => void vi.restoreAllMocks());

test.each(seeds)('random operations over every protocol keep every guarantee, with seed %i', (each) =>
  new ModelRun(each).run(steps),
);

const { putConfig } = Transaction.prototype;
const { end } = ServerResponse.prototype;

test.each<[string, keyof typeof guarantees, () => unknown]>([
  [
    'a journal that writes nothing',
    'reads',
    () => {
      vi.spyOn(Journal.prototype, 'append').mockResolvedValue();
      // The store would otherwise notice that its journal is gone, before the checker could.
      vi.spyOn(Journal.prototype, 'isInPlace', 'get').mockReturnValue(true);
    },
  ],
  [
    'pushes that are never sent',
    'listeners',
    () => vi.spyOn(Connection.prototype, 'push').mockResolvedValue(undefined),
  ],
  [
    'a delete that resets the version',
    'versions',
    () =>
      vi.spyOn(Transaction.prototype, 'putConfig').mockImplementation(function (this: Transaction, effect) {
        const isDelete = effect.revision?.action === 'delete' && effect.config.formal === undefined;
        putConfig.call(this, isDelete ? { ...effect, config: { ...effect.config, version: 1 } } : effect);
      }),
  ],
  [
    'checks that overlook the writes still waiting',
    'races',
    () => {
      const loads = vi.spyOn(State, 'load').mock;
      vi.spyOn(Transaction.prototype, 'config').mockImplementation(function (this: Transaction, key) {
        const own = this.overlay.get(keyId(key));
        const committed: State = loads.settledResults.at(-1)!.value;
        return own?.op === 'config' ? own.config : committed.configs.get(keyId(key));
      });
    },
  ],
  [
    'a second answer to a poll',
    'polls',
    () =>
      vi.spyOn(ServerResponse.prototype, 'end').mockImplementation(function (this: ServerResponse, ...args) {
        const { socket, headers, url } = this.req;
        end.apply(this, args as never);
        if (headers['client-appname'] === 'prober' && url!.endsWith('/listener'))
          socket.write('HTTP/1.1 200 OK\r\n\r\n');
        return this;
      }),
  ],
])('the checker catches %s', async (_fault, guarantee, plant) => {
  plant();
  // Only a lost push has to be waited out, and a busy machine cannot make that case pass by mistake.
  const run = new ModelRun(1, guarantee === 'listeners' ? 1000 : undefined).run(5 * steps);
  await expect(run).rejects.toThrow(guarantees[guarantee]);
});
