<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { ref } from 'vue';
import { api, useLive } from '../api/index.ts';
import { toast, UiButton, UiField, UiIconButton, UiInput, UiLive, UiSection, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const hosts = useLive(['settings'], () => api.settings.allowedHosts.query());
const typed = ref('');
const allow = useAction(
  async () => {
    await api.settings.allowHost.mutate({ host: typed.value });
    typed.value = '';
  },
  { inline: true },
);
const disallow = useAction(async (host: string) => {
  await api.settings.disallowHost.mutate({ host });
  toast(t('removed', { host }), { undo: () => api.settings.allowHost.mutate({ host }) });
});
</script>

<template>
  <UiSection :title="t('hosts')" :hint="t('hostsHint')">
    <UiLive v-slot="{ data }" :of="hosts">
      <div v-for="host in data" :key="host" class="row">
        <code class="grow truncate">{{ host }}</code>
        <UiIconButton small :icon="X" :label="t('remove', { host })" @click="disallow.run(host)" />
      </div>
    </UiLive>
    <form @submit.prevent="allow.run()">
      <UiField :label="t('host')" :error="allow.error" inline>
        <UiInput v-model="typed" mono placeholder="nacos.corp" required />
        <UiButton type="submit" :busy="allow.busy">{{ t('allow') }}</UiButton>
      </UiField>
    </form>
  </UiSection>
</template>
