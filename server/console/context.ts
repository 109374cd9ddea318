import type { Core } from '../core/index.ts';
import type { Ports } from '../ports.ts';

/** Everything that the console's procedures can reach. */
export interface ConsoleContext {
  readonly core: Core;
  readonly ports: { readonly nacos: Ports };
  readonly version: string;
}
