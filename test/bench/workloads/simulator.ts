import { crowd } from '../crowd-workloads.ts';

export default crowd(125, 'http');
