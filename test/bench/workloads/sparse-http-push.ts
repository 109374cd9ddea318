import { sparsePush } from '../push-workloads.ts';

export default sparsePush(22, 'http');
