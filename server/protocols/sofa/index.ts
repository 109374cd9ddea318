import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import type { ProtocolDescriptor } from '../descriptor.ts';

/** The admin API of SOFARegistry's meta server. */
export const sofa = {
  id: 'sofa',
  label: 'SOFA',
  option: 'sofaPort',
  flag: { name: 'sofa', help: "also serve SOFARegistry's admin API" },
  defaultPort: 9615,
  highestPort: 65_535,
  ports: (core: Core): PortSpec[] => [
    { name: 'sofa', offset: 0, createServer: async () => (await import('./http.ts')).createSofaHttp(core) },
  ],
  describePorts: (port: number): string => `admin API on port ${port}`,
} as const satisfies ProtocolDescriptor;
