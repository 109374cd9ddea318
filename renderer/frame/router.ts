import { createRouter, createWebHistory, type Router } from 'vue-router';
import { pages } from './features.ts';
import NotFound from './NotFound.vue';

export function createConsoleRouter(): Router {
  return createRouter({
    history: createWebHistory(),
    routes: [
      ...pages.map(({ path, component }) => ({ path, component })),
      { path: '/:unknown(.*)', component: NotFound },
    ],
  });
}
