import * as z from 'zod';
import { ConfdeskError } from '../../model/errors.ts';
import { say } from '../../model/messages/message.ts';
import { optionalProtocols, protocolsById } from '../../protocols/index.ts';
import { procedure, router } from '../trpc.ts';

const protocolInput = z.object({ id: z.enum(optionalProtocols.map(({ id }) => id)) });

/** Turns the optional protocols on and off. */
export const protocolsRouter = router({
  status: procedure.input(protocolInput).query(({ ctx, input: { id } }) => {
    const ports = ctx.ports[id];
    return { ...ports.status(), port: ports.basePort, address: ports.address };
  }),

  /** A protocol that has a setting keeps the choice for later starts, unless the ports cannot be opened. */
  set: procedure
    .input(protocolInput.extend({ enabled: z.boolean(), port: z.int().optional() }))
    .mutation(async ({ ctx, input: { id, enabled, port = ctx.ports[id].basePort } }) => {
      const { label, highestPort, setting } = protocolsById[id];
      if (port < 0 || port > highestPort) {
        const reason = say('net.port-out-of-range', { protocol: label, max: highestPort });
        throw new ConfdeskError('invalid', reason, { field: 'port' });
      }
      const ports = ctx.ports[id];
      if (!enabled || port !== ports.basePort) await ports.stop();
      ports.basePort = port;
      if (enabled) await ports.start();
      await setting?.save(ctx.core, { enabled, port: ports.basePort });
    }),
});
