import { resolve } from 'node:path';
import type { ConsoleClient } from '../../console/client.ts';
import { ConfdeskError } from '../../model/errors.ts';
import { inEnglish, wordsOf, type Message } from '../../model/messages/message.ts';
import type { SetupPreview } from '../../tools/setup/model.ts';
import { askYesOrNo, canAsk } from '../ask.ts';
import { defaultDataDir } from '../default-data-dir.ts';
import { serverSettings } from '../options.ts';
import { note, report, type OutputFlags } from '../output.ts';
import { findRunningServer } from '../running-server.ts';
import { withServer } from '../with-server.ts';
import { describeOutcome, describePlan } from './setup-text.ts';

export interface SetupFlags extends OutputFlags {
  dataDir: string;
  yes?: boolean;
  dryRun?: boolean;
  serve?: boolean;
  profile?: string[];
  mavenProfile?: string[];
  prefer?: string;
  encoding?: string;
  replace?: boolean;
  reset?: boolean;
  movePort?: boolean;
}

export async function setUp(folder: string, flags: SetupFlags): Promise<void> {
  const { dataDir } = flags;
  const running = await findRunningServer(dataDir);
  const work = (api: ConsoleClient): Promise<boolean> => planAndApply(api, folder, flags, !running);
  const isSound = await (running ? work(running.api) : withServer(dataDir, work));

  if (!running && !flags.dryRun) {
    const mayAsk = !flags.yes && !flags.json && canAsk();
    if (flags.serve ?? (mayAsk && (await askYesOrNo('\nStart the server now?')))) {
      return (await import('./serve.ts')).serve(serverSettings({ dataDir, host: '127.0.0.1' }), {});
    }
    const option = dataDir === defaultDataDir() ? '' : ` --data-dir "${dataDir}"`;
    note(`\nNow start the server with \`confdesk serve${option}\`, and then your apps.`);
  }
  if (!isSound) process.exitCode = 1;
}

/** False if an app is known to lack a config, or a step failed. */
async function planAndApply(
  api: ConsoleClient,
  folder: string,
  flags: SetupFlags,
  forNextStart: boolean,
): Promise<boolean> {
  const { profile: profiles, mavenProfile: buildProfiles, prefer, encoding, replace, reset, movePort } = flags;
  const request = { project: resolve(folder), profiles, buildProfiles, prefer, encoding, forNextStart };
  const plan = await api.setup.preview.query({ ...request, replace, reset, movePort });
  const { planId } = plan;
  if (!flags.json) report(flags, plan, describePlan);

  let outcome: SetupPreview = plan;
  let problem: Message | undefined;
  const applied = planId !== undefined && !flags.dryRun;
  if (applied) {
    if (!flags.yes) await askToApply(plan, flags);
    ({ problem } = await api.setup.confirm.mutate({ planId }));
    outcome = await api.setup.preview.query({ ...request, movePort: false });
    if (problem) note(wordsOf(problem));
  }

  const { root, sources, configs, steps } = plan;
  const { apps, advice } = outcome;
  // JSON has each message as its English sentence.
  const inWords = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value !== null && 'code' in value ? wordsOf(value as Message) : value;
  const result = { root, applied, steps, problem, sources, configs, apps, advice };
  report(flags, JSON.parse(JSON.stringify(result, inWords)), () => describeOutcome(outcome, applied));
  const hasConflict = outcome.configs.some(({ action }) => action === 'conflict');
  return !problem && !hasConflict && apps.every(({ verdict }) => verdict !== 'problem');
}

async function askToApply(plan: SetupPreview, { json }: OutputFlags): Promise<void> {
  if (!canAsk()) {
    throw new ConfdeskError('denied', inEnglish('Nothing was changed. Add --yes to confirm without a terminal.'));
  }
  if (json) note(describePlan(plan));
  if (!(await askYesOrNo('\nApply this plan?'))) throw new ConfdeskError('stopped', inEnglish('Nothing was changed.'));
}
