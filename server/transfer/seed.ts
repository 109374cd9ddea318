import type { Core } from '../core/index.ts';
import { defaultNamespace, type ConfigKey } from '../model/config-key.ts';
import { ConfdeskError } from '../model/errors.ts';
import { explainBlock, explainNoConfig, explainRow, holdsNoConfig } from '../model/transfer.ts';
import { applyImport } from './import.ts';
import { openPath, readItems } from './sources/read.ts';

const via = 'seed';

/** A config follows its seed until anyone else publishes or deletes it. */
export async function loadSeed(core: Core, path: string, namespace = defaultNamespace): Promise<void> {
  const items = await readItems(await openPath(path), { namespace });
  const keep = (key: ConfigKey): boolean => {
    const config = core.configs.get(key);
    return config !== undefined && config.revisionCount > 0 && config.author.via !== via;
  };
  const plan = await applyImport(core.configs, items, { policy: 'overwrite', keep }, { via });
  if (plan.blocked || holdsNoConfig(plan)) {
    const why = plan.blocked ? explainBlock(plan) : explainNoConfig(plan);
    const advice = plan.rows.some(({ reason }) => reason.endsWith('not-utf8'))
      ? ' A seed must be UTF-8; `confdesk import --encoding` reads other encodings.'
      : '';
    throw new ConfdeskError('invalid', `The seed ${path} cannot be loaded. ${why}${advice}`, { path });
  }
  const missed = plan.rows.filter(({ reason }) => reason === 'too-deep' || reason === 'empty' || reason === 'no-file');
  const [first] = missed;
  if (first) core.log(`Left out of the seed: ${missed.length}, such as ${first.path}. ${explainRow(first)}`);
}
