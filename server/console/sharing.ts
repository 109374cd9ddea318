import { Sharing } from '../tools/sharing/index.ts';
import type { ConsoleContext } from './context.ts';
import { createViewerServer } from './viewer.ts';

/** Turns sharing on, with the demo as what viewers see. */
export function startSharing({ core, tools, rendererDir }: ConsoleContext, host: string): Promise<void> {
  const view = async (): Promise<unknown> => tools.get((await import('../tools/demo/index.ts')).Demo).publicView();
  const { changes, log } = core;
  return tools.get(Sharing).start(host, (secret) => createViewerServer({ rendererDir, secret, changes, log, view }));
}
