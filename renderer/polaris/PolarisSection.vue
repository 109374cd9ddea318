<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { api, describeMessage, useLive } from '../api/index.ts';
import { UiButton, UiFacts, UiField, UiInput, UiLive, UiSection, UiSwitch, useAction } from '../kit/index.ts';
import { addressOf, portNames, type PolarisStatus } from './addresses.ts';
import { t } from './messages.ts';

const highestPort = 65_532;

const status = useLive(['ports'], () => api.protocols.status.query({ id: 'polaris' }));
const typed = ref('');
watch(
  () => status.data?.port,
  (port) => (typed.value = String(port ?? '')),
  { immediate: true },
);
const port = computed(() => {
  const number = /^\d+$/.test(typed.value.trim()) ? Number(typed.value) : 0;
  return number >= 1 && number <= highestPort ? number : undefined;
});
const set = useAction((enabled: boolean) => api.protocols.set.mutate({ id: 'polaris', enabled, port: port.value }), {
  inline: true,
});

function factsOf(data: PolarisStatus): { label: string; value: string; mono: boolean; copy: boolean }[] {
  return portNames.map((name) => ({
    label: t(`address.${name}`),
    value: addressOf(data, name),
    mono: true,
    copy: true,
  }));
}
</script>

<template>
  <UiSection :title="t('title')" :hint="t('hint')">
    <template #actions>
      <UiButton v-if="status.data?.state === 'failed'" @click="set.run(false)">{{ t('turnOff') }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="status">
      <UiField
        :label="t('serve')"
        :hint="t('serveHint')"
        :error="data.problem ? describeMessage(data.problem) : set.error"
        inline
      >
        <UiSwitch
          :model-value="data.state === 'running'"
          :disabled="port === undefined"
          @update:model-value="set.run($event)"
        />
      </UiField>
      <UiFacts v-if="data.state === 'running'" :facts="factsOf(data)" />
      <UiField v-else :label="t('port')" :hint="t('portHint')" :error="port ? undefined : t('badPort')" inline>
        <UiInput v-model="typed" mono inputmode="numeric" />
      </UiField>
    </UiLive>
  </UiSection>
</template>
