import { existsSync } from 'node:fs';
import type { ConsoleClient } from '../console/client.ts';
import { readRunningServer } from '../data-folder.ts';
import { ConfdeskError, describeFailure, systemCode } from '../model/errors.ts';
import { inEnglish } from '../model/messages/message.ts';

/** A server that is gone refuses at once, so only a busy one is waited for, which must not pass for none. */
const patienceMs = 30_000;

export interface ServerConnection {
  port: number;
  api: ConsoleClient;
  /** Signs one browser in. */
  consoleLink: string;
}

/** The server that has this data folder open, if any. Rejects if there is one and it cannot answer. */
export async function findRunningServer(dataDir: string | undefined): Promise<ServerConnection | undefined> {
  return (await greetRunningServer(dataDir)).desk;
}

/** Resolves once the first call is on its way. `desk` is what `findRunningServer` gives, and need not be awaited. */
export async function greetRunningServer(
  dataDir: string | undefined,
): Promise<{ desk: Promise<ServerConnection | undefined> }> {
  const record = dataDir === undefined ? undefined : await readRunningServer(dataDir);
  if (dataDir === undefined || !record) return { desk: Promise.resolve(undefined) };
  const { createConsoleClient } = await import('../console/client.ts');
  const desk = connect(dataDir, record.port, createConsoleClient(record.consoleUrl, record.consoleToken));
  desk.catch(() => undefined);
  return { desk };
}

async function connect(dataDir: string, port: number, api: ConsoleClient): Promise<ServerConnection | undefined> {
  try {
    const consoleLink = await api.system.createLink.mutate(undefined, { signal: AbortSignal.timeout(patienceMs) });
    return { port, api, consoleLink };
  } catch (error) {
    if (isGone(error)) return undefined;
    const problem = `A server is running on ${dataDir}, but it could not answer: ${describeFailure(error)}`;
    throw new ConfdeskError('unreachable', inEnglish(problem), {}, { cause: error });
  }
}

/** A server that is starting or stopping holds the folder while nothing listens at the recorded address. */
function isGone(error: unknown): boolean {
  return systemCode(error) === 'ECONNREFUSED' || (error instanceof Error && isGone(error.cause));
}

/** A server is found only through its folder, and it keeps running if that is deleted. */
export function notRunning(dataDir: string): ConfdeskError {
  const problem = existsSync(dataDir)
    ? `No server is running on ${dataDir}.`
    : `${dataDir} does not exist, so no server can be found there, even if one that used it still runs.`;
  const advice = 'Start one with `confdesk serve`, or name its folder with --data-dir.';
  return new ConfdeskError('unreachable', inEnglish(`${problem} ${advice}`));
}
