import { fanOut } from '../push-workloads.ts';

export default fanOut(80, 'grpc', 1000);
