import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import type { ProtocolDescriptor } from '../descriptor.ts';

/** From the admin port, as among SOFARegistry's default ports. */
export const sofaOffsets = { admin: 0, lookup: -12, bolt: -15 } as const;

/** Its clients have no login, so sharing never opens its ports beyond loopback. */
export const sofa = {
  id: 'sofa',
  label: 'SOFA',
  option: 'sofaPort',
  flag: { name: 'sofa', help: "also serve SOFARegistry's admin API; its clients use the ports 12 and 15 below" },
  defaultPort: 9615,
  highestPort: 65_535,
  ports: (core: Core): PortSpec[] => [
    {
      name: 'sofa',
      offset: sofaOffsets.admin,
      createServer: async () => (await import('./http.ts')).createAdminPort(core),
    },
    {
      name: 'lookup',
      offset: sofaOffsets.lookup,
      createServer: async () => (await import('./http.ts')).createLookupPort(core),
    },
    {
      name: 'bolt',
      offset: sofaOffsets.bolt,
      createServer: async () => (await import('./bolt.ts')).createBoltPort(core),
    },
  ],
  describePorts: (port: number): string =>
    `registry address on port ${port + sofaOffsets.lookup}, Bolt on ${port + sofaOffsets.bolt}, admin API on ${port}`,
} as const satisfies ProtocolDescriptor;
