import { Sharing } from '../tools/sharing/index.ts';
import type { ConsoleContext } from './context.ts';
import { createViewerServer } from './viewer.ts';

/** Turns sharing on, with the demo as what viewers see. */
export async function startSharing({ core, tools, rendererDir }: ConsoleContext, host: string): Promise<Sharing> {
  const view = async (): Promise<unknown> => tools.get((await import('../tools/demo/index.ts')).Demo).publicView();
  const { changes, log } = core;
  const sharing = tools.get(Sharing);
  await sharing.start(host, (secret) => createViewerServer({ rendererDir, secret, changes, log, view }));
  return sharing;
}
