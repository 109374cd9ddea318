<script setup lang="ts">
import { computed } from 'vue';
import { useServer } from '../api/index.ts';
import { UiBadge, UiSection, UiTime } from '../kit/index.ts';
import { t } from './messages.ts';

const tones = { up: 'ok', silent: 'warn', stopped: 'neutral', unknown: 'neutral' } as const;
const { status } = useServer();
const database = computed(() => status.data?.storage.database);
</script>

<template>
  <UiSection v-if="database" :title="t('nodes')" :hint="t('nodesHint', { database })">
    <div v-for="node in status.data?.nodes" :key="node.id" class="row">
      <span class="truncate">{{ node.host }}</span>
      <code>{{ node.address }}</code>
      <UiBadge v-if="node.isThis">{{ t('thisNode') }}</UiBadge>
      <span class="grow" />
      <span class="muted">{{ t('started') }} <UiTime :at="node.startedAt" /></span>
      <UiBadge :tone="tones[node.state]">{{ t(`state.${node.state}`) }}</UiBadge>
    </div>
  </UiSection>
</template>
