import type { Router } from 'vue-router';
import { namespaceOf } from '../../server/model/config-key.ts';

export function currentNamespace({ currentRoute }: Router): string {
  const { namespace } = currentRoute.value.query;
  return namespaceOf(typeof namespace === 'string' ? namespace : undefined);
}

/** `?import=NAMESPACE` opens the dialog over any page. */
export function openImport(router: Router, namespace: string): Promise<unknown> {
  return router.replace({ query: { ...router.currentRoute.value.query, import: namespace } });
}
