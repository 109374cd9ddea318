<script setup lang="ts">
import { computed } from 'vue';
import type { Difference, Direction } from '../../server/model/remote-changes.ts';
import { api, useLive } from '../api/index.ts';
import { UiDiff, UiLive, UiNotice } from '../kit/index.ts';
import { t } from './messages.ts';

/** One config, from the receiving side to the sending one. */
const props = defineProps<{ name: string; difference: Difference; direction: Direction }>();
const sides = useLive([], (input) => api.remotes.sides.query(input), {
  args: () => ({ name: props.name, key: props.difference }),
});
const order = computed(() =>
  props.direction === 'pull' ? (['local', 'remote'] as const) : (['remote', 'local'] as const),
);
const before = computed(() => sides.data?.[order.value[0]]);
const after = computed(() => sides.data?.[order.value[1]]);
const details = computed(() =>
  (['type', 'description'] as const).flatMap((field) =>
    before.value && after.value && before.value[field] !== after.value[field]
      ? t(`field.${field}`, { before: before.value[field], after: after.value[field] })
      : [],
  ),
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
        :language="(after ?? before)?.type"
      />
    </UiLive>
  </div>
</template>
