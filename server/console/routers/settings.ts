import * as z from 'zod';
import { readRunningServer, writeRunningServer } from '../../data-folder.ts';
import { protocolsById } from '../../protocols/index.ts';
import type { ConsoleContext } from '../context.ts';
import { procedure, router } from '../trpc.ts';

const hostInput = z.object({ host: z.string() });
const contextPathInput = z.object({ contextPath: z.string() });
const portInput = z.object({ port: z.int().min(1).max(protocolsById.nacos.highestPort) });

/** Moves the Nacos ports. The choice is saved only once they have opened. */
export async function choosePort({ core, ports }: ConsoleContext, port: number): Promise<void> {
  await ports.nacos.moveTo(port);
  // Commands such as `confdesk get` find the server by this record.
  const { dataDir } = core.storageStatus();
  const running = dataDir === undefined ? undefined : await readRunningServer(dataDir);
  if (dataDir !== undefined && running) await writeRunningServer(dataDir, { ...running, port });
  await protocolsById.nacos.setting?.save(core, { enabled: true, port });
}

export const settingsRouter = router({
  choosePort: procedure.input(portInput).mutation(({ ctx, input }) => choosePort(ctx, input.port)),

  allowedHosts: procedure.query(({ ctx }) => ctx.core.access.allowedHosts()),
  allowHost: procedure.input(hostInput).mutation(({ ctx, input }) => ctx.core.access.allowHost(input.host)),
  disallowHost: procedure.input(hostInput).mutation(({ ctx, input }) => ctx.core.access.disallowHost(input.host)),

  contextPaths: procedure.query(({ ctx }) => ctx.core.access.contextPaths.saved()),
  addContextPath: procedure
    .input(contextPathInput)
    .mutation(({ ctx, input }) => ctx.core.access.contextPaths.add(input.contextPath)),
  removeContextPath: procedure
    .input(contextPathInput)
    .mutation(({ ctx, input }) => ctx.core.access.contextPaths.remove(input.contextPath)),
});
