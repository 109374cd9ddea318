import type { Server } from 'node:http';
import type { Core } from '../../core/index.ts';
import { createHttpPort, type HttpProtocol } from '../http-port.ts';
import { json, type Route } from '../http-route.ts';
import { lookupRoutes } from './lookup-routes.ts';
import { provideDataRoutes } from './provide-data-routes.ts';
import { switchRoutes } from './switch-routes.ts';

function createPort(core: Core, routes: readonly Route[]): Server {
  const protocol: HttpProtocol = {
    routes,
    identify() {
      throw new Error('Only Bolt connections are clients.');
    },
    // SOFARegistry reports a stale version in the body of a 200.
    answerFailure: ({ code, status, message }) => json({ success: false, message }, code === 'conflict' ? 200 : status),
  };
  return createHttpPort(core, protocol);
}

export const createAdminPort = (core: Core): Server => createPort(core, [...switchRoutes, ...provideDataRoutes]);
export const createLookupPort = (core: Core): Server => createPort(core, lookupRoutes);
