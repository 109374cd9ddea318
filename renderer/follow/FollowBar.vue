<script setup lang="ts">
import { CloudDownload, Power, PowerOff, Unplug, Users } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import { api, describeMessage, useLive, type Outputs } from '../api/index.ts';
import { announce } from '../editing/undo.ts';
import { toast, UiButton, UiMenu, UiNotice, UiStatus, UiTime, useAction, type MenuItem } from '../kit/index.ts';
import { remoteLocation } from '../locations/remote.ts';
import { stateTones, stopFollowing, type Status } from './following.ts';
import { t } from './messages.ts';
import ShareDialog from './ShareDialog.vue';

const props = defineProps<{ status: Status }>();
const overrides = useLive(['follow'], () => api.follow.overrides.query());
const sharing = ref(false);
const gaps = shallowRef<Outputs['follow']['recordAll']['gaps']>([]);

const recordAll = useAction(async () => {
  const recorded = await api.follow.recordAll.mutate();
  gaps.value = recorded.gaps;
  toast(t('recordedAll', { configs: recorded.configs, services: recorded.services }));
});
const turnAll = useAction(async (on: boolean) => {
  const selections = overrides.data?.map(({ key, seen }) => ({ key, seen })) ?? [];
  announce(t(on ? 'allOn' : 'allOff'), await api.follow.turn.mutate({ selections, on }));
});
const reconnect = useAction(() => api.follow.reconnect.mutate());
const stop = useAction(() => stopFollowing(props.status));
const actions = computed<MenuItem[]>(() => [
  { label: t('turnAllOff'), icon: PowerOff, disabled: props.status.overrideCount === 0, run: () => turnAll.run(false) },
  { label: t('turnAllOn'), icon: Power, disabled: props.status.switchedOffCount === 0, run: () => turnAll.run(true) },
  { label: `${t('shareTitle')}…`, icon: Users, run: () => (sharing.value = true) },
  { label: `${t('stop')}…`, icon: Unplug, danger: true, run: stop.run },
]);
</script>

<template>
  <div class="toolbar">
    <h2 class="truncate">{{ t('following', { remote: status.remote }) }}</h2>
    <UiStatus :tone="stateTones[status.state]">{{ t(`state.${status.state}`) }}</UiStatus>
    <span class="grow truncate muted small">
      {{ t('counts', { configs: status.configCount, services: status.serviceCount }) }} ·
      {{ status.namespaces.join(', ') || t('allNamespaces') }}
      <template v-if="status.state !== 'live' && status.recordedAt"
        >· {{ t('recorded') }} <UiTime :at="status.recordedAt"
      /></template>
    </span>
    <UiButton variant="ghost" to="/configs">{{ t('localConfigs') }}</UiButton>
    <UiButton
      :icon="CloudDownload"
      :busy="recordAll.busy"
      :disabled="status.state !== 'live'"
      @click="recordAll.run()"
      >{{ t('recordAll') }}</UiButton
    >
    <UiMenu :label="t('more')" :items="actions" />
  </div>
  <UiNotice v-if="status.problem" banner :tone="stateTones[status.state]">
    {{ describeMessage(status.problem) }}
    <template #actions>
      <UiButton
        v-if="status.state === 'needs-login' && status.lasting"
        small
        :to="remoteLocation({ remote: status.remote })"
        >{{ t('openRemote') }}</UiButton
      >
      <UiButton small @click="reconnect.run()">{{ t('retry') }}</UiButton>
    </template>
  </UiNotice>
  <UiNotice v-if="status.unsaved" banner tone="danger">{{ describeMessage(status.unsaved) }}</UiNotice>
  <UiNotice v-if="status.failures[0]" banner tone="warn">
    {{ describeMessage(status.failures[0]) }}
    <template v-if="status.failureCount > 1">{{ t('moreFailures', { count: status.failureCount - 1 }) }}</template>
  </UiNotice>
  <UiNotice v-if="gaps.length > 0" banner tone="warn">
    <div class="gaps scroll" tabindex="0">
      <p v-for="(gap, index) in gaps" :key="index">{{ describeMessage(gap) }}</p>
    </div>
    <template #actions
      ><UiButton small @click="gaps = []">{{ t('close') }}</UiButton></template
    >
  </UiNotice>
  <ShareDialog v-if="sharing" :status="status" @close="sharing = false" />
</template>

<style scoped>
.gaps {
  max-height: 96px;
}
</style>
