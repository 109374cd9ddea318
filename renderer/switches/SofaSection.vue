<script setup lang="ts">
import { api, describeMessage, useLive } from '../api/index.ts';
import { UiCode, UiField, UiLive, UiSection, UiSwitch, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const sofa = useLive(['ports', 'switches'], () => api.switches.sofa.query());
const serve = useAction((on: boolean) => api.protocols.set.mutate({ id: 'sofa', enabled: on }), { inline: true });
</script>

<template>
  <UiSection :title="t('sofa')" :hint="t('sofaHint')">
    <UiLive v-slot="{ data }" :of="sofa">
      <UiField
        :label="t('serve', { address: data.address })"
        :hint="t('serveHint')"
        :error="data.problem ? describeMessage(data.problem) : serve.error"
        inline
      >
        <UiSwitch :model-value="data.state === 'running'" @update:model-value="serve.run" />
      </UiField>
      <template v-if="data.state === 'running'">
        <div><UiCode :text="`curl http://${data.address}/stopPushDataSwitch/open`" /></div>
        <div
          v-for="{ dataId, instanceId, group, version } in data.records"
          :key="`${dataId} ${instanceId} ${group}`"
          class="row"
        >
          <code class="grow truncate"
            >{{ dataId }}<span class="muted">#@#{{ instanceId }}#@#{{ group }}</span></code
          >
          <span class="muted small numeric">{{ t('version', { version }) }}</span>
        </div>
      </template>
    </UiLive>
  </UiSection>
</template>
