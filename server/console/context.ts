import type { Core } from '../core/index.ts';
import type { Ports } from '../net/ports.ts';
import type { Toolbox } from '../tools/toolbox.ts';

/** Everything that the console's procedures can reach. */
export interface ConsoleContext {
  readonly core: Core;
  readonly ports: { readonly nacos: Ports; readonly sofa: Ports; readonly polaris: Ports };
  readonly tools: Toolbox;
  readonly version: string;
  /** The built pages. */
  readonly rendererDir: string;
}
