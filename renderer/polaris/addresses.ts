import type { Outputs } from '../api/index.ts';

export type PolarisStatus = Outputs['protocols']['status'];

export const portNames = ['config', 'naming', 'http'] as const;

type PortName = (typeof portNames)[number];

export function portOf({ ports }: PolarisStatus, name: PortName): string {
  return String(ports.find((each) => each.name === name)?.port);
}

export function addressOf(status: PolarisStatus, name: PortName): string {
  return status.address.replace(/\d+$/, portOf(status, name));
}
