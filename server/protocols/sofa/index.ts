import type { Core } from '../../core/index.ts';
import type { PortSpec } from '../../net/ports.ts';
import { createHttpPort, type HttpProtocol } from '../http-port.ts';
import { json } from '../http-route.ts';
import { provideDataRoutes } from './provide-data-routes.ts';
import { switchRoutes } from './switch-routes.ts';

/** SOFARegistry's admin API, which its meta server has on port 9615. */
export function sofaPorts(core: Core): PortSpec[] {
  const protocol: HttpProtocol = {
    routes: [...switchRoutes, ...provideDataRoutes],
    identify() {
      throw new Error("Operators' scripts are not clients.");
    },
    // SOFARegistry reports a stale version in the body of a 200.
    answerFailure: ({ code, status, message }) => json({ success: false, message }, code === 'conflict' ? 200 : status),
  };
  return [{ name: 'sofa', offset: 0, createServer: () => createHttpPort(core, protocol) }];
}
