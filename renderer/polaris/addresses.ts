import type { Outputs } from '../api/index.ts';

export type PolarisStatus = Outputs['polaris']['status'];

export const portNames = ['config', 'naming', 'http'] as const;

export function addressOf({ address, ports }: PolarisStatus, name: (typeof portNames)[number]): string {
  return address.replace(/\d+$/, String(ports.find((each) => each.name === name)?.port));
}
