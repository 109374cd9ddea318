<script setup lang="ts">
import { api, describeMessage, useLive } from '../api/index.ts';
import { UiCode, UiField, UiLive, UiSection, UiSwitch, useAction } from '../kit/index.ts';
import { t } from './messages.ts';
import RecordsSection from './RecordsSection.vue';

const sofa = useLive(['ports'], () => api.switches.sofa.query());
const serve = useAction((on: boolean) => api.protocols.set.mutate({ id: 'sofa', enabled: on }), { inline: true });
</script>

<template>
  <UiSection :title="t('sofa')" :hint="t('sofaHint')">
    <UiLive v-slot="{ data }" :of="sofa">
      <UiField
        :label="t('serve', { address: data.registryAddress })"
        :hint="t('serveHint')"
        :error="data.problem ? describeMessage(data.problem) : serve.error"
        inline
      >
        <UiSwitch :model-value="data.state === 'running'" @update:model-value="serve.run" />
      </UiField>
      <template v-if="data.state === 'running'">
        <div><UiCode :text="`com.alipay.sofa.rpc.registry.address=sofa://${data.registryAddress}`" /></div>
        <div><UiCode :text="`curl http://${data.address}/stopPushDataSwitch/open`" /></div>
      </template>
    </UiLive>
  </UiSection>
  <RecordsSection v-if="sofa.data?.state === 'running'" />
</template>
