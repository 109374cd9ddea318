import type { Core } from '../core/index.ts';
import { defaultNamespace, type ConfigKey } from '../model/config-key.ts';
import { ConfdeskError } from '../model/errors.ts';
import { explainBlock, explainNoConfig, explainRow } from '../model/messages/import-rows.ts';
import { say, wordsOf } from '../model/messages/message.ts';
import { holdsNoConfig } from '../model/transfer.ts';
import { importNow } from './import.ts';
import { openSource } from './sources/source.ts';

const via = 'seed';

/** A config follows its seed until anyone else publishes or deletes it. */
export async function loadSeed(core: Core, path: string, namespace = defaultNamespace): Promise<void> {
  const contents = await (await openSource(path)).read({ namespace: core.namespaces.resolve(namespace) });
  const keep = (key: ConfigKey): boolean => {
    const config = core.configs.get(key);
    return config !== undefined && config.revisionCount > 0 && config.author.via !== via;
  };
  const plan = await importNow(core, contents, { policy: 'overwrite', keep }, { via });
  core.plans.drop(plan.undo);
  if (plan.blocked || holdsNoConfig(plan)) {
    const why = plan.blocked ? explainBlock(plan) : explainNoConfig(plan);
    const notUtf8 = plan.rows.some(({ reason }) => reason.endsWith('not-utf8'));
    throw new ConfdeskError('invalid', say(notUtf8 ? 'transfer.seed-not-utf8' : 'transfer.bad-seed', { path, why }), {
      path,
    });
  }
  const routine = ['system-file', 'outside-group', 'beside-archive'];
  const missed = plan.rows.filter(({ outcome, reason }) => outcome === 'ignored' && !routine.includes(reason));
  const [first] = missed;
  if (first) core.log(`Left out of the seed: ${missed.length}, such as ${first.path}. ${wordsOf(explainRow(first))}`);
  if (plan.counts.create + plan.counts.update > 0) for (const note of plan.notes) core.log(`Seed: ${wordsOf(note)}`);
}
