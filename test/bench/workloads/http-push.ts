import { pushLatency } from '../push-workloads.ts';

export default pushLatency(60, 'http');
