import type { ConfigKey } from '../../model/config-key.ts';
import { serveCalls } from '../../runtime/threads.ts';
import type { NearMatch } from '../doctor/near-matches.ts';
import type { ClientQuery, ClientRecord } from './evidence/client-record.ts';
import { explain, type AppRequest, type ExplainRequest, type Explanation, type Surroundings } from './explain.ts';
import { reachOf, type ReachedApp } from './reach.ts';
import { previewRefresh, type RefreshPreview } from './refresh.ts';
import { explainRepository, type RepositoryReport, type RepositoryRequest } from './repository.ts';
import type { ServedConfig } from './spring/nacos-configs.ts';

export interface ExplainHost {
  read(key: ConfigKey): Promise<ServedConfig | undefined>;
  findClient(query: ClientQuery): ClientRecord | undefined;
  nearMatches(key: ConfigKey): Promise<readonly NearMatch[]>;
}

/** The folder under which SDKs keep their files, and this server's address. */
export interface Desk {
  readonly home: string;
  readonly address: string;
}

function surroundings({ home, address }: Desk): Surroundings {
  return {
    findClient: (query) => host.findClient(query),
    home,
    server: {
      nameFor: () => address,
      read: (_, key) => host.read(key),
      nearMatches: (_, key) => host.nearMatches(key),
    },
  };
}

const functions = {
  explain: (request: ExplainRequest, desk: Desk): Promise<Explanation> => explain(request, surroundings(desk)),
  explainRepository: (request: RepositoryRequest, desk: Desk): Promise<RepositoryReport> =>
    explainRepository(request, surroundings(desk)),
  reach: (request: RepositoryRequest, desk: Desk, key: ConfigKey, content: string): Promise<ReachedApp[]> =>
    reachOf(request, surroundings(desk), { key, content }),
  previewRefresh: (request: AppRequest, desk: Desk, key: ConfigKey, content: string): Promise<RefreshPreview> =>
    previewRefresh(request, surroundings(desk), { key, content }),
};
export type ExplainFunctions = typeof functions;

const host = serveCalls<ExplainHost>(functions);
