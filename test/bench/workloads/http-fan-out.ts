import { fanOut } from '../push-workloads.ts';

export default fanOut(90, 'http', 5000);
