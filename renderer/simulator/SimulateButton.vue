<script setup lang="ts">
import { Bot } from 'lucide-vue-next';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { UiButton } from '../kit/index.ts';
import { useSimulateDialog } from './dialog.ts';
import { t } from './messages.ts';

defineProps<{ variant?: 'default' | 'primary'; configKey?: ConfigKey }>();
const dialog = useSimulateDialog();
</script>

<template>
  <UiButton :icon="Bot" :variant="variant" @click="dialog.show(configKey)">{{ t('simulateClients') }}</UiButton>
</template>
