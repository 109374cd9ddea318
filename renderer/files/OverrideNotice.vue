<script setup lang="ts">
import type { ConfigKey } from '../../server/model/config-key.ts';
import { api, useLive } from '../api/index.ts';
import { UiButton, UiNotice } from '../kit/index.ts';
import { filesLocation } from '../locations/files.ts';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';

const props = defineProps<{ configKey: ConfigKey }>();
const changes = usePendingChange();
const overrides = useLive(['files'], (key: ConfigKey) => api.files.overrides.query(key), {
  args: () => props.configKey,
});
const disable = (path: string): void => changes.confirm(t('disableTitle'), t('disable'), { action: 'toggle', path });
</script>

<template>
  <UiNotice v-for="{ path, readers } in overrides.data?.first" :key="path" tone="warn" banner>
    {{ t('overrideNotice', { readers }) }}
    <template #actions>
      <UiButton small :to="filesLocation(configKey)">{{ t('show') }}</UiButton>
      <UiButton small @click="disable(path)">{{ t('disable') }}</UiButton>
    </template>
  </UiNotice>
</template>
