import { createRouter, createWebHistory, START_LOCATION, type Router } from 'vue-router';
import { useConnection } from '../api/connection.ts';
import { codeInLink, useSession } from '../api/session.ts';
import { toastError } from '../kit/index.ts';
import { pages } from './features.ts';
import NotFound from './NotFound.vue';

export function createConsoleRouter(): Router {
  const router = createRouter({
    history: createWebHistory(),
    routes: [
      ...pages.map(({ path, component }) => ({ path, component })),
      { path: '/:unknown(.*)', component: NotFound },
    ],
  });
  router.beforeEach(async ({ hash, path, query }) => {
    const code = codeInLink(hash);
    if (!code) return true;
    await useSession().redeem(code);
    return { path, query, replace: true };
  });
  // A page's code fails to load after an upgrade or an outage, and only a fresh document tries it again.
  router.onError((error, to, from) => {
    if (from !== START_LOCATION && useConnection().state === 'open') location.assign(to.fullPath);
    else toastError(error);
  });
  return router;
}
