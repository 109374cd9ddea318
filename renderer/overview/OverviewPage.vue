<script setup lang="ts">
import { Play, CirclePause } from 'lucide-vue-next';
import { api, describeMessage, useServer } from '../api/index.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import { portLabel } from '../frame/port-names.ts';
import ServerState from '../frame/ServerState.vue';
import { UiButton, UiCopyButton, UiLive, UiNotice, UiPage, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const server = useServer();
const start = useAction(() => api.system.start.mutate());
const stop = useAction(() => api.system.stop.mutate());
</script>

<template>
  <UiPage :title="t('title')" document>
    <UiLive v-slot="{ data: { nacos, storage } }" :of="server.status">
      <div class="stack">
        <div class="summary row">
          <div class="grow">
            <p class="muted small">{{ t('address') }}</p>
            <p class="row">
              <code>{{ server.address }}</code>
              <UiCopyButton :text="server.address" :label="t('copyAddress')" />
            </p>
            <p class="ports row">
              <ServerState />
              <span v-for="{ name, port } in nacos.ports" :key="name" class="muted numeric"
                >{{ portLabel(name) }} {{ port }}</span
              >
            </p>
          </div>
          <UiButton v-if="server.state === 'running'" :icon="CirclePause" :busy="stop.busy" @click="stop.run()">{{
            t('stop')
          }}</UiButton>
          <UiButton
            v-else-if="server.state !== 'offline'"
            variant="primary"
            :icon="Play"
            :busy="start.busy"
            @click="start.run()"
            >{{ t('start') }}</UiButton
          >
        </div>
        <UiNotice v-if="server.state === 'failed'" tone="danger"
          >{{ nacos.problem && describeMessage(nacos.problem)
          }}<template #actions
            ><UiButton small to="/settings">{{ t('choosePort') }}</UiButton></template
          ></UiNotice
        >
        <UiNotice v-if="server.state === 'stopped'" tone="warn">{{ t('stoppedHint') }}</UiNotice>
        <UiNotice v-if="storage.readOnlyReason" tone="danger" :title="t('readOnly')">{{
          describeMessage(storage.readOnlyReason)
        }}</UiNotice>
      </div>
      <FeatureSlot name="overview" />
    </UiLive>
  </UiPage>
</template>

<style scoped>
code {
  font-size: 24px;
  font-weight: 500;
  letter-spacing: -0.02em;
}
.ports {
  gap: 16px;
  margin-top: 2px;
}
</style>
