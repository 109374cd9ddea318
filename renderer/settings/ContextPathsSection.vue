<script setup lang="ts">
import { api } from '../api/index.ts';
import { UiSection } from '../kit/index.ts';
import { t } from './messages.ts';
import NameList from './NameList.vue';
</script>

<template>
  <UiSection :title="t('contextPaths')" :hint="t('contextPathsHint')">
    <NameList
      :label="t('contextPath')"
      placeholder="/config"
      :add-label="t('serve')"
      :list="() => api.settings.contextPaths.query()"
      :add="(contextPath) => api.settings.addContextPath.mutate({ contextPath })"
      :remove="(contextPath) => api.settings.removeContextPath.mutate({ contextPath })"
    />
  </UiSection>
</template>
