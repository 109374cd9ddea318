import { computed, type WritableComputedRef } from 'vue';
import { useRoute, useRouter, type LocationQueryRaw, type Router } from 'vue-router';

/** Changes made in one tick become one navigation; separate ones would each undo the one before. */
const pending = new WeakMap<Router, LocationQueryRaw>();

/** View state that lives in the URL, so that reloads and links keep it. The fallback is left out of the URL. */
export function useQueryParam<Value extends string = string>(
  name: string,
  fallback = '' as NoInfer<Value>,
): WritableComputedRef<Value> {
  const route = useRoute();
  const router = useRouter();
  return computed({
    get() {
      const value = route.query[name];
      return typeof value === 'string' ? (value as Value) : fallback;
    },
    set(value) {
      if (!pending.has(router)) {
        queueMicrotask(() => {
          void router.replace({ query: { ...route.query, ...pending.get(router) } });
          pending.delete(router);
        });
      }
      pending.set(router, { ...pending.get(router), [name]: value === fallback ? undefined : value });
    },
  });
}
