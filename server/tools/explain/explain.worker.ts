/** Each job brings a port of its own. Over it, the job asks for configs one at a time, and last sends its outcome. */
import { once } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import { ConfdeskError, type ErrorCode, type Facts } from '../../errors.ts';
import type { ConfigKey } from '../../formats/config-key.ts';
import { explain, type AppRequest, type ConfigServer } from './explain.ts';
import { previewRefresh } from './refresh.ts';
import type { ServedConfig } from './spring/nacos-configs.ts';

export interface Job {
  readonly request: AppRequest;
  /** With it, the job is a refresh preview. */
  readonly edit?: { readonly key: ConfigKey; readonly content: string };
  readonly home: string;
  readonly address: string;
  readonly port: MessagePort;
}

export type JobMessage =
  | { readonly read: ConfigKey }
  | { readonly result: unknown }
  | { readonly refusal: { readonly code: ErrorCode; readonly message: string; readonly facts: Facts } }
  | { readonly surprise: unknown };

async function run({ request, edit, home, address, port }: Job): Promise<JobMessage> {
  const server: ConfigServer = {
    nameFor: () => address,
    async read(_, key) {
      port.postMessage({ read: key } satisfies JobMessage);
      return ((await once(port, 'message')) as [ServedConfig | undefined])[0];
    },
  };
  try {
    return {
      result: await (edit ? previewRefresh(request, { server, home }, edit) : explain(request, { server, home })),
    };
  } catch (error) {
    if (!(error instanceof ConfdeskError)) return { surprise: error };
    return { refusal: { code: error.code, message: error.message, facts: error.facts } };
  }
}

parentPort?.on('message', (job: Job) => void run(job).then((outcome) => job.port.postMessage(outcome)));
