import type { RouteLocationRaw } from 'vue-router';

/** `?project=FOLDER` opens the dialog over any page. Without a folder, it asks for one. */
export const openProjectLocation: RouteLocationRaw = { query: { project: '' } };
