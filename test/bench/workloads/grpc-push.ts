import { pushLatency } from '../push-workloads.ts';

export default pushLatency(70, 'grpc');
