<script setup lang="ts">
import { api, useLive, type Inputs } from '../api/index.ts';
import FaultsSection from '../faults/FaultsSection.vue';
import { UiField, UiLive, UiPage, UiSection, UiStatus, UiSwitch, useAction } from '../kit/index.ts';
import BlacklistSection from './BlacklistSection.vue';
import FixedPollingSection from './FixedPollingSection.vue';
import { t } from './messages.ts';
import SofaSection from './SofaSection.vue';

const flags = ['stopPush', 'expiry', 'renewal'] as const;
const switches = useLive(['switches'], () => api.switches.get.query());
const set = useAction(async (values: Inputs['switches']['set']) => {
  await api.switches.set.mutate(values);
  await switches.reload();
});
</script>

<template>
  <UiPage :title="t('title')" document>
    <UiSection :title="t('section')" :hint="t('sectionHint')">
      <UiLive v-slot="{ data }" :of="switches">
        <UiField v-for="flag in flags" :key="flag" :label="t(flag)" :hint="t(`${flag}Hint`)" inline>
          <UiSwitch :model-value="data[flag]" @update:model-value="set.run({ [flag]: $event })" />
        </UiField>
        <div v-if="data.stopPush && data.pushExempt.length > 0">
          <UiStatus tone="accent">{{ t('exempt', { ips: data.pushExempt.join(', ') }) }}</UiStatus>
        </div>
        <div v-if="data.expiry && !data.renewal">
          <UiStatus tone="warn">{{ t('evicting') }}</UiStatus>
        </div>
      </UiLive>
    </UiSection>
    <FixedPollingSection v-if="switches.data" :state="switches.data" @set="set.run($event)" />
    <BlacklistSection
      v-if="switches.data"
      :blacklist="switches.data.blacklist"
      :services="switches.data.serviceBlacklist"
    />
    <FaultsSection />
    <SofaSection />
  </UiPage>
</template>
