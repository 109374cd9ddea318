import { access } from './parts/access.ts';
import { clients } from './parts/clients.ts';
import { configs } from './parts/configs.ts';
import { demo } from './parts/demo.ts';
import { doctor } from './parts/doctor.ts';
import { explain } from './parts/explain.ts';
import { files } from './parts/files.ts';
import { follow } from './parts/follow.ts';
import { formats } from './parts/formats.ts';
import { general } from './parts/general.ts';
import { input } from './parts/input.ts';
import { links } from './parts/links.ts';
import { net } from './parts/net.ts';
import { remotes } from './parts/remotes.ts';
import { services } from './parts/services.ts';
import { setup } from './parts/setup.ts';
import { simulator } from './parts/simulator.ts';
import { storage } from './parts/storage.ts';
import { system } from './parts/system.ts';
import { transfer } from './parts/transfer.ts';

export const catalog = {
  ...access,
  ...clients,
  ...configs,
  ...demo,
  ...doctor,
  ...explain,
  ...files,
  ...follow,
  ...formats,
  ...general,
  ...input,
  ...links,
  ...net,
  ...remotes,
  ...services,
  ...setup,
  ...simulator,
  ...storage,
  ...system,
  ...transfer,
};
