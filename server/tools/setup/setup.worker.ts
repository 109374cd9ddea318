/** Reads a repository, which takes seconds if it is large. */
import { keyId, keyOf, type ConfigKey } from '../../model/config-key.ts';
import type { Candidate } from '../../model/transfer.ts';
import { serveCalls } from '../../runtime/threads.ts';
import { searchAmong } from '../doctor/near-matches.ts';
import type { Surroundings } from '../explain/explain.ts';
import { Workspace } from '../explain/project/workspace.ts';
import type { ServedConfig } from '../explain/spring/nacos-configs.ts';
import { readApps, type ReadApps } from './apps.ts';
import { readArchives } from './archives.ts';
import { chooseConfigs, type Chosen } from './choose.ts';
import { findShipped } from './find.ts';
import type { ProjectRequest } from './model.ts';

/** An app that gets a config may go on to ask for more, so the choice is made again until it adds nothing. */
const maxRounds = 10;

export interface SetupHost {
  read(key: ConfigKey): Promise<ServedConfig | undefined>;
}

/** The server as it is once `written` is there. Only the project's own configs are offered as near matches. */
function surroundings(home: string, chosen: Chosen, written: readonly Candidate[]): Surroundings {
  const texts = new Map(written.flatMap(({ config }) => (config.gray ? [] : [[keyId(config), config.content]])));
  const nameOf = (namespace: string): string | undefined => chosen.namespaces.find(({ id }) => id === namespace)?.name;
  const search = searchAmong(
    chosen.items.map(({ config }) => keyOf(config)),
    nameOf,
  );
  return {
    home,
    server: {
      nameFor: ({ serverAddr }) => serverAddr,
      read(_, key) {
        const content = texts.get(keyId(key));
        return content === undefined ? host.read(keyOf(key)) : Promise.resolve({ content });
      },
      nearMatches: (_, key) => Promise.resolve(search(key)),
    },
  };
}

const functions = {
  async survey(request: ProjectRequest, home: string): Promise<Chosen> {
    const root = request.project;
    const { archives, files } = findShipped(root);
    const shipment = { root, files, archives: await readArchives(root, archives, request.encoding) };
    const keysOf = ({ items }: Chosen): string => items.map(({ path, config }) => path + keyId(config)).join();
    const workspace = new Workspace(home);
    let chosen = await chooseConfigs(shipment, [], request);
    for (let round = 0, before; round < maxRounds && before !== keysOf(chosen); round++) {
      before = keysOf(chosen);
      const { apps } = await readApps(request, surroundings(home, chosen, chosen.items), workspace);
      // A name that still holds a placeholder is no place to put a config.
      const asked = apps.flatMap((app) => app.asked.filter(({ state }) => state !== 'unknown'));
      chosen = await chooseConfigs(shipment, asked, request);
    }
    return chosen;
  },

  apps: (request: ProjectRequest, home: string, chosen: Chosen, written: readonly Candidate[]): Promise<ReadApps> =>
    readApps(request, surroundings(home, chosen, written), new Workspace(home)),
};
export type SetupFunctions = typeof functions;

const host = serveCalls<SetupHost>(functions);
