<script setup lang="ts">
import { computed, watch } from 'vue';
import { changedDetails, type Difference } from '../../server/model/remote-changes.ts';
import { useLive } from '../api/index.ts';
import { UiDiff, UiLive, UiNotice } from '../kit/index.ts';
import { t } from './messages.ts';
import { rowId, type Previews } from './previews.ts';

/** One config, from the receiving side to what it will hold. */
const props = defineProps<{ difference: Difference; previews: Previews }>();
const sides = useLive([], () => props.previews.of(props.difference), {
  args: () => rowId(props.difference, props.previews.direction),
});
const order = computed(() =>
  props.previews.direction === 'pull' ? (['local', 'remote'] as const) : (['remote', 'local'] as const),
);
const before = computed(() => sides.data?.[order.value[0]]);
const after = computed(() => sides.data?.wanted);
const details = computed(() =>
  (before.value && after.value ? changedDetails(before.value, after.value) : []).map((change) =>
    t('detailChange', { ...change, field: t(`field.${change.field}`) }),
  ),
);
watch(
  () => props.previews,
  () => sides.reload(),
);
</script>

<template>
  <div class="pane">
    <UiLive :of="sides">
      <UiNotice v-for="line in details" :key="line" banner>{{ line }}</UiNotice>
      <UiDiff
        :before="before?.content ?? ''"
        :after="after?.content ?? ''"
        :before-label="t(order[0])"
        :after-label="t(order[1])"
        :language="(after ?? before)?.details.type"
      />
    </UiLive>
  </div>
</template>
