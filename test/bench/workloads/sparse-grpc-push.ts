import { sparsePush } from '../push-workloads.ts';

export default sparsePush(23, 'grpc');
