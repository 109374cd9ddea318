import type { Route } from '../../http-route.ts';
import { catalogRoutes } from './catalog-routes.ts';
import { clientListRoutes } from './client-list-routes.ts';
import { clientRoutes } from './client-routes.ts';
import { instanceRoutes } from './instance-routes.ts';
import { operatorRoutes } from './operator-routes.ts';
import { serviceRoutes } from './service-routes.ts';

export const namingRoutes: Route[] = [
  ...clientRoutes,
  ...instanceRoutes,
  ...serviceRoutes,
  ...catalogRoutes,
  ...clientListRoutes,
  ...operatorRoutes,
];
