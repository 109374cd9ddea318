import type { Core } from '../core/index.ts';
import type { ProtocolPorts } from '../protocols/index.ts';
import type { Toolbox } from '../tools/toolbox.ts';

/** Everything that the console's procedures can reach. */
export interface ConsoleContext {
  readonly core: Core;
  readonly ports: ProtocolPorts;
  readonly tools: Toolbox;
  readonly version: string;
  /** The built pages. */
  readonly rendererDir: string;
}
