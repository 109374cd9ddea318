import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { backupsRouter } from './routers/backups.ts';
import { clientsRouter } from './routers/clients.ts';
import { configsRouter } from './routers/configs.ts';
import { demoRouter } from './routers/demo.ts';
import { doctorRouter } from './routers/doctor.ts';
import { erasureRouter } from './routers/erasure.ts';
import { explainRouter } from './routers/explain.ts';
import { faultsRouter } from './routers/faults.ts';
import { filesRouter } from './routers/files.ts';
import { followRouter } from './routers/follow.ts';
import { grayRouter } from './routers/gray.ts';
import { historyRouter } from './routers/history.ts';
import { linksRouter } from './routers/links.ts';
import { namespacesRouter } from './routers/namespaces.ts';
import { protocolsRouter } from './routers/protocols.ts';
import { pushesRouter } from './routers/pushes.ts';
import { remotesRouter } from './routers/remotes.ts';
import { servicesRouter } from './routers/services.ts';
import { settingsRouter } from './routers/settings.ts';
import { setupRouter } from './routers/setup.ts';
import { sharingRouter } from './routers/sharing.ts';
import { simulatorRouter } from './routers/simulator.ts';
import { switchesRouter } from './routers/switches.ts';
import { systemRouter } from './routers/system.ts';
import { transferRouter } from './routers/transfer.ts';
import { router } from './trpc.ts';

export const consoleRouter = router({
  backups: backupsRouter,
  clients: clientsRouter,
  configs: configsRouter,
  demo: demoRouter,
  doctor: doctorRouter,
  erasure: erasureRouter,
  explain: explainRouter,
  faults: faultsRouter,
  files: filesRouter,
  follow: followRouter,
  gray: grayRouter,
  history: historyRouter,
  links: linksRouter,
  namespaces: namespacesRouter,
  protocols: protocolsRouter,
  pushes: pushesRouter,
  remotes: remotesRouter,
  services: servicesRouter,
  settings: settingsRouter,
  setup: setupRouter,
  sharing: sharingRouter,
  simulator: simulatorRouter,
  switches: switchesRouter,
  system: systemRouter,
  transfer: transferRouter,
});

export type ConsoleRouter = typeof consoleRouter;
export type Inputs = inferRouterInputs<ConsoleRouter>;
export type Outputs = inferRouterOutputs<ConsoleRouter>;
