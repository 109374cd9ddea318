import type { Server } from 'node:http';
import type { Core } from '../../core/index.ts';
import { createHttpPort, type HttpProtocol } from '../http-port.ts';
import { json } from '../http-route.ts';
import { provideDataRoutes } from './provide-data-routes.ts';
import { switchRoutes } from './switch-routes.ts';

export function createSofaHttp(core: Core): Server {
  const protocol: HttpProtocol = {
    routes: [...switchRoutes, ...provideDataRoutes],
    identify() {
      throw new Error("Operators' scripts are not clients.");
    },
    // SOFARegistry reports a stale version in the body of a 200.
    answerFailure: ({ code, status, message }) => json({ success: false, message }, code === 'conflict' ? 200 : status),
  };
  return createHttpPort(core, protocol);
}
