import type { RouteLocationRaw } from 'vue-router';

export function simulatorLocation(simulatedId?: string): RouteLocationRaw {
  return { path: '/clients', query: { tab: 'simulator', simulated: simulatedId } };
}
