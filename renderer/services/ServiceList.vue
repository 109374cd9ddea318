<script setup lang="ts">
import { defaultNamespace } from '../../server/model/config-key.ts';
import { serviceId, type ServiceKey } from '../../server/model/service.ts';
import { formatNumber, UiBadge, UiCutOff, UiEmpty, UiList, UiStatus, type Tone } from '../kit/index.ts';
import { t } from './messages.ts';
import { servedSide, type ServiceRow } from './rows.ts';

defineProps<{ services: readonly ServiceRow[]; total: number; selected: string }>();
const emit = defineEmits<{ select: [key: ServiceKey] }>();

function toneOf({ serving, instanceCount }: ServiceRow): Tone {
  if (instanceCount === 0) return 'neutral';
  return serving === instanceCount ? 'ok' : serving === 0 ? 'danger' : 'warn';
}
const placeOf = ({ namespace, group }: ServiceKey): string =>
  namespace === defaultNamespace ? group : `${namespace} · ${group}`;
</script>

<template>
  <UiEmpty v-if="services.length === 0" :title="t('noMatch')" />
  <UiList
    v-else
    v-slot="{ row }"
    :rows="services"
    :row-key="(service) => serviceId(service.key)"
    :row-height="44"
    :label="t('title')"
    :selected="selected"
    @select="emit('select', $event.key)"
  >
    <div class="names grow">
      <div class="truncate" :title="row.key.name">{{ row.key.name }}</div>
      <div class="truncate muted small">{{ placeOf(row.key) }}</div>
    </div>
    <UiBadge
      v-if="row.team && servedSide(row) !== 'mine' && row.team.count !== 0"
      :tone="row.team.live ? 'neutral' : 'warn'"
      >{{
        row.team.count === undefined
          ? t('team.unknownBadge')
          : t(row.team.live ? 'team.badge' : 'team.recordedBadge', { count: row.team.count })
      }}</UiBadge
    >
    <UiBadge v-else-if="!row.exists" tone="warn">{{ t('unregistered') }}</UiBadge>
    <span
      v-if="row.exists && (servedSide(row) !== 'team' || row.team?.count === 0)"
      class="numeric small"
      :title="t('serving', { serving: row.serving, total: row.instanceCount })"
    >
      <UiStatus :tone="toneOf(row)">{{ formatNumber(row.serving) }}/{{ formatNumber(row.instanceCount) }}</UiStatus>
    </span>
  </UiList>
  <UiCutOff :shown="services.length" :total="total" filterable />
</template>

<style scoped>
.names {
  line-height: 1.3;
}
</style>
