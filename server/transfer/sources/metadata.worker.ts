import { serveCalls } from '../../runtime/threads.ts';
import { parseMetadata } from '../metadata.ts';

const functions = { parseMetadata };
export type MetadataFunctions = typeof functions;

serveCalls(functions);
