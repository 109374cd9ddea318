import type { Client, Holding } from '../../core/clients/client.ts';
import type { Core } from '../../core/index.ts';
import type { Watch } from '../../core/watch/hub.ts';
import { keyId, type ConfigKey } from '../../model/config-key.ts';
import { md5For } from '../../model/config.ts';
import { Poll } from '../held-poll.ts';
import { watchAll, type Listen } from '../listens.ts';
import type { PolarisCall } from './call.ts';
import { Code, refusal, succeeded } from './codes.ts';
import { echoKey, keyToRead } from './keys.ts';
import type { Answer, WatchRequest } from './schema.ts';

const holdMs = 30_000;
const maxWatchedFiles = 10_000;

const watchedVersions = new WeakMap<Holding, number>();

export function listensOf({ core, client }: PolarisCall, { watchFiles = [] }: WatchRequest): Listen[] {
  if (watchFiles.length === 0 || watchFiles.length > maxWatchedFiles) {
    throw refusal(Code.badWatch, `A watch must list from 1 to ${maxWatchedFiles} files.`);
  }
  return watchFiles.map((file): Listen => {
    const [key, version] = [keyToRead(file), file.version ?? 0];
    return { key, spelling: file.namespace ?? '', md5: md5Behind(core, client, key, version), version };
  });
}

export function watchFiles(call: PolarisCall, request: WatchRequest): Answer | Promise<Answer> {
  const { core, exchange, response } = call;
  const listens = listensOf(call, request);
  const poll = new Poll(call, answerWith, 1);
  const changed = watchAll(core, poll, listens, exchange);
  for (const { holding, heldVersion = 0 } of poll.watches.values()) watchedVersions.set(holding, heldVersion);
  return changed.length > 0 || response.destroyed ? poll.answer(changed) : poll.hold(holdMs, response);
}

/** Java renews its watch first and fetches afterwards, so its fetch is what completes the report. */
export function noteFetch({ core, client }: PolarisCall, key: ConfigKey): void {
  const holding = client.holdings.get(keyId(key));
  if (!holding?.watchers || (watchedVersions.get(holding) ?? 0) < (core.serving.get(key, client)?.version ?? 0)) return;
  holding.reportedMd5 = holding.readMd5;
  core.pushes.reported(holding, holding.readMd5 ?? '');
}

/** A watch names the version that the client was told of. What it has is what it fetched. */
function md5Behind(core: Core, client: Client, key: ConfigKey, version: number): string {
  const config = core.serving.get(key, client);
  const holding = client.holdings.get(keyId(key));
  if (version < (config?.version ?? 0)) return holding?.reportedMd5 ?? holding?.readMd5 ?? '';
  return holding?.readMd5 ?? md5For(config, client.labels);
}

function answerWith([watch]: readonly Watch[]): Answer {
  if (!watch) return { code: Code.noChange };
  const { holding, spelling, currentVersion, currentMd5 } = watch;
  return { configFile: { version: currentVersion, md5: currentMd5, ...echoKey(holding.key, spelling) }, ...succeeded };
}
