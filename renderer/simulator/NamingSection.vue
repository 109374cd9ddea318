<script setup lang="ts">
import { api, describeMessage } from '../api/index.ts';
import { UiBadge, UiField, UiNotice, UiSection, UiSwitch, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import { sourceTones, type Detail } from './views.ts';

const props = defineProps<{ id: string; naming: NonNullable<Detail['naming']> }>();
const setSwitch = useAction((on: boolean) => api.simulator.setNamingFailover.mutate({ id: props.id, on }));
</script>

<template>
  <UiSection :title="t('services')" :hint="naming.error && describeMessage(naming.error)">
    <div v-if="naming.registration" class="row">
      <span class="mono truncate">{{ naming.registration.name }}</span>
      <UiBadge :tone="naming.registration.registered ? 'ok' : 'warn'">
        {{ t(naming.registration.registered ? 'registration.registered' : 'registration.pending') }}
      </UiBadge>
      <span class="mono muted">{{ naming.registration.ip }}:{{ naming.registration.port }}</span>
    </div>
    <div v-for="service in naming.services" :key="`${service.group}@@${service.name}`" class="stack">
      <div class="row">
        <span class="mono truncate">{{ service.name }}</span>
        <UiBadge :tone="sourceTones[service.source === 'cache' ? 'snapshot' : service.source]">
          {{ t(service.source === 'cache' ? 'diskCache' : `source.${service.source}`) }}
        </UiBadge>
        <span class="muted small">{{ t('instances', { count: service.count }) }}</span>
      </div>
      <div v-if="service.count > 0" class="hosts row mono">
        <UiBadge
          v-for="(host, index) in service.hosts"
          :key="index"
          :tone="host.healthy === false ? 'warn' : 'neutral'"
        >
          {{ host.ip }}:{{ host.port }} {{ host.healthy === false ? t('unhealthy') : '' }}
        </UiBadge>
        <span v-if="service.count > service.hosts.length">…</span>
      </div>
    </div>
    <div v-if="naming.ignoredFiles.length > 0">
      <UiNotice tone="warn">{{ t('ignoredFiles', { files: naming.ignoredFiles.join(', ') }) }}</UiNotice>
    </div>
    <UiField v-if="naming.services.length > 0" inline :label="t('namingFailover')" :hint="t('namingFailoverHint')">
      <UiSwitch :model-value="naming.failoverSwitch" @update:model-value="setSwitch.run($event)" />
    </UiField>
  </UiSection>
</template>

<style scoped>
.hosts {
  flex-wrap: wrap;
  gap: 4px;
}
</style>
