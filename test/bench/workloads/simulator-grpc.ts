import { crowd } from '../crowd-workloads.ts';

export default crowd(126, 'grpc');
