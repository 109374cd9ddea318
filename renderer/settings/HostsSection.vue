<script setup lang="ts">
import { api } from '../api/index.ts';
import { UiSection } from '../kit/index.ts';
import { t } from './messages.ts';
import NameList from './NameList.vue';
</script>

<template>
  <UiSection :title="t('hosts')" :hint="t('hostsHint')">
    <NameList
      :label="t('host')"
      placeholder="nacos.corp"
      :add-label="t('allow')"
      :list="() => api.settings.allowedHosts.query()"
      :add="(host) => api.settings.allowHost.mutate({ host })"
      :remove="(host) => api.settings.disallowHost.mutate({ host })"
    />
  </UiSection>
</template>
