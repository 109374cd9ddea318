import { z } from 'zod';
import { highestPolarisPort, polarisSetting, type PolarisSetting } from '../../wire/polaris.ts';
import { procedure, router } from '../trpc.ts';

export const polarisRouter = router({
  status: procedure.query(({ ctx: { ports } }) => ({
    ...ports.polaris.status(),
    port: ports.polaris.basePort,
    address: ports.polaris.address,
  })),

  /** Saves the choice for later starts, unless the ports cannot be opened. */
  set: procedure
    .input(z.object({ enabled: z.boolean(), port: z.int().min(0).max(highestPolarisPort).optional() }))
    .mutation(async ({ ctx: { core, ports }, input: { enabled, port = ports.polaris.basePort } }) => {
      const { polaris } = ports;
      if (!enabled || port !== polaris.basePort) await polaris.stop();
      polaris.basePort = port;
      if (enabled) await polaris.start();
      await core
        .collection<PolarisSetting>(polarisSetting.collection)
        .update(polarisSetting.id, () => ({ enabled, port: polaris.basePort }));
    }),
});
