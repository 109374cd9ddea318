<script setup lang="ts">
import { Bot } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { formatBytes, formatClock, UiBadge, UiCopyButton, UiEmpty, UiLive, UiSection } from '../kit/index.ts';
import ClientControls from './ClientControls.vue';
import { t } from './messages.ts';
import NamingSection from './NamingSection.vue';
import StateMachine from './StateMachine.vue';
import ValueCard from './ValueCard.vue';
import { stateLooks } from './views.ts';

const props = defineProps<{ simulatedId: string }>();
// Someone may edit its files by hand, which marks no topic.
const detail = useLive(['simulator'], (id) => api.simulator.detail.query({ id }), {
  args: () => props.simulatedId,
  everyMs: 2000,
});
</script>

<template>
  <UiLive v-slot="{ data: client }" :of="detail">
    <UiEmpty v-if="!client" :icon="Bot" :title="t('gone')" :hint="t('goneHint')" />
    <section v-else class="panel stack scroll grow padded" :aria-label="t('panel', { id: client.id })">
      <header class="stack">
        <div class="row">
          <h2 class="mono truncate">{{ client.id }}</h2>
          <UiBadge v-bind="stateLooks[client.state]">{{ t(`state.${client.state}`) }}</UiBadge>
          <UiBadge v-if="client.plan.listener !== 'normal'">{{ t(`preset.${client.plan.listener}`) }}</UiBadge>
          <UiBadge v-if="client.plan.flaky">{{ t('preset.flaky') }}</UiBadge>
        </div>
        <p class="muted small">
          {{ [client.appName, client.ip, t(`like.${client.protocol}`), client.server].filter(Boolean).join(' · ') }}
        </p>
        <ClientControls :client="client" />
      </header>

      <template v-if="client.keyCount > 0">
        <UiSection :title="t('stateMachine')"><StateMachine :client="client" /></UiSection>
        <UiSection
          :title="t('values')"
          :hint="
            client.values.length > 0 && client.keyCount > client.values.length
              ? t('cutOff', { shown: client.values.length, total: client.keyCount })
              : undefined
          "
        >
          <ValueCard
            v-for="value in client.values"
            :key="`${value.group}/${value.dataId}`"
            :client="client"
            :value="value"
          />
          <p v-if="client.values.length === 0" class="muted small">{{ t('noValues') }}</p>
        </UiSection>
        <UiSection :title="t('calls')">
          <div class="stack small">
            <p v-if="client.calls.length === 0" class="muted">{{ t('noCalls') }}</p>
            <p v-for="(call, index) in client.calls.toReversed()" :key="index" class="row">
              <span class="mono muted">{{ formatClock(call.at) }}</span>
              <span v-if="client.keyCount > 1" class="mono truncate">{{ call.dataId }}</span>
              <span class="grow mono truncate" :title="call.content ?? undefined">{{ call.content ?? 'null' }}</span>
              <UiBadge v-if="call.source === 'failover'">{{ t('source.failover') }}</UiBadge>
              <UiBadge v-if="call.outcome !== 'returned'" :tone="call.outcome === 'threw' ? 'danger' : 'accent'">
                {{ t(`outcome.${call.outcome}`) }}
              </UiBadge>
            </p>
          </div>
        </UiSection>
      </template>

      <NamingSection v-if="client.naming" :id="client.id" :naming="client.naming" />

      <UiSection :title="t('files')">
        <template #actions>
          <UiCopyButton v-if="client.home" :text="client.home" :label="t('copyFolder')" />
        </template>
        <div class="stack small">
          <p v-if="client.files.length === 0" class="muted">{{ t('noFiles') }}</p>
          <p v-for="file in client.files" :key="file.path" class="file row">
            <span class="grow mono">{{ file.path }}</span>
            <span class="muted numeric">{{ formatBytes(file.bytes) }}</span>
          </p>
        </div>
      </UiSection>
    </section>
  </UiLive>
</template>

<style scoped>
.panel {
  gap: 18px;
}
.panel > * {
  flex: none;
}
.file {
  align-items: start;
  overflow-wrap: anywhere;
}
.numeric {
  flex: none;
}
</style>
