<script setup lang="ts">
import { useServer } from '../api/index.ts';
import { UiCode } from '../kit/index.ts';
import SharePanel from '../sharing/SharePanel.vue';
import { t } from './messages.ts';

defineProps<{ namespace: string }>();
const server = useServer();
</script>

<template>
  <div class="join stack scroll" tabindex="0" role="group" :aria-label="t('invite')">
    <SharePanel :namespace="namespace" />
    <h3>{{ t('join.here') }}</h3>
    <UiCode :text="`confdesk watch shop.yaml -n ${namespace} --server ${server.address}`" />
    <p class="muted">{{ t('join.spring') }}</p>
    <UiCode
      :text="`spring.config.import=nacos:shop.yaml
spring.cloud.nacos.config.server-addr=${server.address}
spring.cloud.nacos.config.namespace=${namespace}`"
    />
  </div>
</template>

<style scoped>
.join {
  --gap: 8px;
  padding: 14px 16px;
  font-size: var(--text-md);
}
h3 {
  margin-top: 8px;
  padding-top: 14px;
  border-top: 1px solid var(--border);
}
</style>
