import { computed, watch, type ComputedRef } from 'vue';
import { keyId, type ConfigKey } from '../../server/model/config-key.ts';
import { useQueryParam } from '../kit/index.ts';
import type { Explanation } from './labels.ts';

/** The config that a link from the editor or from a finding names. */
export function useLinkedConfig(): ComputedRef<ConfigKey | undefined> {
  const [namespace, group, dataId] = [useQueryParam('namespace'), useQueryParam('group'), useQueryParam('dataId')];
  return computed(() =>
    dataId.value === '' ? undefined : { namespace: namespace.value, group: group.value, dataId: dataId.value },
  );
}

/** Selects the linked config and the key at the linked line, once. Returns its dataId while the app does not load it. */
export function useLinkedKey(explanation: () => Explanation): ComputedRef<string | undefined> {
  const config = useLinkedConfig();
  const [dataId, line, source, key] = [
    useQueryParam('dataId'),
    useQueryParam('line'),
    useQueryParam('source'),
    useQueryParam('key'),
  ];
  const names = computed(() =>
    explanation().sources.flatMap(({ name, nacos }) =>
      nacos && config.value && keyId(nacos) === keyId(config.value) ? name : [],
    ),
  );
  watch(
    names,
    ([first]) => {
      if (first === undefined) return;
      // On a line that only opens a section, the first key below it is meant.
      const [linked] = explanation()
        .properties.flatMap(({ winner, shadowed }) => [winner, ...shadowed])
        .filter(
          (each) => line.value !== '' && names.value.includes(each.source) && (each.line ?? 0) >= Number(line.value),
        )
        .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
      [source.value, key.value, dataId.value, line.value] = [linked?.source ?? first, linked?.key ?? '', '', ''];
    },
    { immediate: true },
  );
  return computed(() => (names.value.length === 0 ? config.value?.dataId : undefined));
}
