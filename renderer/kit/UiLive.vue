<script setup lang="ts" generic="Data">
import { CircleX, LoaderCircle, Unplug } from 'lucide-vue-next';
import { describeError } from '../api/failure.ts';
import type { Live } from '../api/live.ts';
import { t } from './messages.ts';
import UiButton from './UiButton.vue';
import UiEmpty from './UiEmpty.vue';
import UiNotice from './UiNotice.vue';

/** Draws the loading, failed and stopped states of a `useLive`, and hands its data to the slot. */
defineProps<{ of: Live<Data> }>();
defineSlots<{ default(props: { data: Data }): unknown }>();
</script>

<template>
  <template v-if="of.data !== undefined">
    <!-- What was loaded stays, with any edits in it. The frame says when the server has stopped. -->
    <UiNotice v-if="of.state === 'failed'" tone="danger" banner>{{ describeError(of.error) }}</UiNotice>
    <slot :data="of.data" />
  </template>
  <UiEmpty
    v-else-if="of.state === 'failed'"
    tone="danger"
    :icon="CircleX"
    :title="t('failed')"
    :hint="describeError(of.error)"
  >
    <UiButton @click="of.reload()">{{ t('retry') }}</UiButton>
  </UiEmpty>
  <UiEmpty v-else-if="of.state === 'stopped'" :icon="Unplug" :title="t('stopped')" :hint="t('stoppedHint')" />
  <div v-else class="loading row muted" role="status" aria-busy="true">
    <LoaderCircle :size="16" class="spin" aria-hidden="true" />
    {{ t('loading') }}
  </div>
</template>

<style scoped>
/* Most loads end within the delay, so nothing flashes. */
.loading {
  flex: 1;
  justify-content: center;
  padding: 24px;
  transition: visibility 0s 0.25s;
  @starting-style {
    visibility: hidden;
  }
}
</style>
