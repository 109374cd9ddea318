import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { router } from './trpc.ts';

/** Each part loads at its first call, so that a command does not wait for the parts that it never uses. */
const parts = {
  backups: async () => (await import('./routers/backups.ts')).backupsRouter,
  clients: async () => (await import('./routers/clients.ts')).clientsRouter,
  configs: async () => (await import('./routers/configs.ts')).configsRouter,
  demo: async () => (await import('./routers/demo.ts')).demoRouter,
  doctor: async () => (await import('./routers/doctor.ts')).doctorRouter,
  erasure: async () => (await import('./routers/erasure.ts')).erasureRouter,
  explain: async () => (await import('./routers/explain.ts')).explainRouter,
  faults: async () => (await import('./routers/faults.ts')).faultsRouter,
  files: async () => (await import('./routers/files.ts')).filesRouter,
  follow: async () => (await import('./routers/follow.ts')).followRouter,
  gray: async () => (await import('./routers/gray.ts')).grayRouter,
  history: async () => (await import('./routers/history.ts')).historyRouter,
  links: async () => (await import('./routers/links.ts')).linksRouter,
  namespaces: async () => (await import('./routers/namespaces.ts')).namespacesRouter,
  protocols: async () => (await import('./routers/protocols.ts')).protocolsRouter,
  pushes: async () => (await import('./routers/pushes.ts')).pushesRouter,
  remotes: async () => (await import('./routers/remotes.ts')).remotesRouter,
  services: async () => (await import('./routers/services.ts')).servicesRouter,
  settings: async () => (await import('./routers/settings.ts')).settingsRouter,
  setup: async () => (await import('./routers/setup.ts')).setupRouter,
  sharing: async () => (await import('./routers/sharing.ts')).sharingRouter,
  simulator: async () => (await import('./routers/simulator.ts')).simulatorRouter,
  switches: async () => (await import('./routers/switches.ts')).switchesRouter,
  system: async () => (await import('./routers/system.ts')).systemRouter,
  transfer: async () => (await import('./routers/transfer.ts')).transferRouter,
};

type Parts = { [Name in keyof typeof parts]: Awaited<ReturnType<(typeof parts)[Name]>> };
export type PartName = keyof Parts;
export const partNames = Object.keys(parts) as PartName[];

export type ConsoleRouter = ReturnType<typeof router<Parts>>;
export type Inputs = inferRouterInputs<ConsoleRouter>;
export type Outputs = inferRouterOutputs<ConsoleRouter>;

/** A router with just these parts. */
export async function loadRouter(names: readonly PartName[] = partNames): Promise<ConsoleRouter> {
  const loaded = await Promise.all(names.map(async (name) => [name, await parts[name]()]));
  return router(Object.fromEntries(loaded) as Parts);
}
