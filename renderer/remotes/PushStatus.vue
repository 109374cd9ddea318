<script setup lang="ts">
import { CloudUpload } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import { UiStatusItem } from '../kit/index.ts';
import { remoteLocation } from '../locations/remote.ts';
import { t } from './messages.ts';

const failures = useLive(['remotes'], () => api.remotes.failedPushes.query());
</script>

<template>
  <UiStatusItem
    v-for="{ name } in failures.data"
    :key="name"
    :to="remoteLocation({ remote: name, direction: 'push' })"
    :icon="CloudUpload"
    tone="danger"
  >
    {{ t('pushIncomplete', { name }) }}
  </UiStatusItem>
</template>
