import { reactive, watch } from 'vue';

/** A filter's text and a page of what it finds. A change of the text, or of `scope`, returns to the first page. */
export function usePaging(scope: () => unknown = () => undefined): { text: string; page: number } {
  const paging = reactive({ text: '', page: 0 });
  watch([() => paging.text, scope], () => (paging.page = 0), { flush: 'sync' });
  return paging;
}
