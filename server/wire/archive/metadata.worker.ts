import { parentPort, workerData } from 'node:worker_threads';
import { ConfdeskError } from '../../errors.ts';
import { parseMetadata, type Described } from './metadata.ts';

export type Parsed = Described[] | Pick<ConfdeskError, 'code' | 'message' | 'facts'>;

function parse(): Parsed {
  try {
    return parseMetadata(workerData as string);
  } catch (error) {
    if (!(error instanceof ConfdeskError)) throw error;
    return { code: error.code, message: error.message, facts: error.facts };
  }
}

parentPort?.postMessage(parse());
