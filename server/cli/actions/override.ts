import type { ConsoleClient } from '../../console/client.ts';
import { describeKey, keyId, type ConfigKey } from '../../model/config-key.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, wordsOf } from '../../model/messages/message.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { columns } from '../terminal-text.ts';
import { withServer } from '../with-server.ts';

export type ListFlags = OutputFlags & { dataDir: string };
export type ConfigFlags = ListFlags & { group: string; namespace: string };

export function list(flags: ListFlags): Promise<void> {
  return withServer(flags.dataDir, (api) => show(api, flags));
}

export function set(dataId: string, pairs: string[], flags: ConfigFlags): Promise<void> {
  const key = { namespace: flags.namespace, group: flags.group, dataId };
  const values = pairs.map((pair) => {
    const split = pair.indexOf('=');
    if (split < 1) throw new ConfdeskError('invalid', inEnglish(`Write KEY=VALUE, not ${pair}.`));
    return { key: pair.slice(0, split), value: pair.slice(split + 1) };
  });
  return withServer(flags.dataDir, async (api) => {
    await api.follow.set.mutate({ key, values });
    await show(api, flags, key);
  });
}

export function clear(dataId: string, keys: string[], flags: ConfigFlags): Promise<void> {
  const key = { namespace: flags.namespace, group: flags.group, dataId };
  return withServer(flags.dataDir, async (api) => {
    const { rows = [] } = (await api.follow.overrides.query()).find((one) => keyId(one.key) === keyId(key)) ?? {};
    const unknown = keys.find((name) => !rows.some((row) => row.key === name));
    if (unknown !== undefined)
      throw new ConfdeskError('not-found', inEnglish(`${describeKey(key)} has no override of ${unknown}.`));
    const ids = keys.length > 0 ? rows.filter((row) => keys.includes(row.key ?? '')).map(({ id }) => id) : undefined;
    await api.follow.clear.mutate({ selections: [{ key, ids }] });
    await show(api, flags, key);
  });
}

async function show(api: ConsoleClient, flags: OutputFlags, only?: ConfigKey): Promise<void> {
  const configs = (await api.follow.overrides.query()).filter(({ key }) => !only || keyId(key) === keyId(only));
  const overrides = configs.flatMap(({ key: config, misfit, rows }) =>
    rows.map(({ key = null, profile, mine, theirs, active, teamChanged }) => ({
      ...config,
      key,
      profile,
      value: key === null ? undefined : mine,
      teamValue: theirs,
      active,
      teamChanged,
      problem: misfit && wordsOf(misfit),
    })),
  );
  const rows = overrides.map(({ namespace, group, dataId, key, profile, value, teamValue, active, teamChanged }) => [
    namespace,
    group,
    dataId,
    key === null ? '(whole text)' : key + (profile && ` (${profile})`),
    value === null ? '(removed)' : (value ?? ''),
    teamValue === null ? '(none)' : (teamValue ?? (key === null ? '' : '(unknown)')),
    active ? (teamChanged ? 'on, team changed' : 'on') : 'off',
  ]);
  report(flags, overrides, () =>
    rows.length > 0
      ? columns([['NAMESPACE', 'GROUP', 'DATA ID', 'KEY', 'MINE', 'TEAM', 'STATE'], ...rows])
      : 'No overrides.',
  );
  for (const { key, misfit } of configs) if (misfit) note(`${describeKey(key)}: ${wordsOf(misfit)}`);
}
