<script setup lang="ts">
import { CircleHelp } from 'lucide-vue-next';
import { useRouter } from 'vue-router';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { UiIconButton } from '../kit/index.ts';
import { explainLocation } from '../locations/explain.ts';
import { t } from './messages.ts';

const props = defineProps<{ clientId?: string; configKey?: ConfigKey; cursorLine?: () => number | undefined }>();
const router = useRouter();
const open = (): unknown =>
  router.push(explainLocation({ client: props.clientId, config: props.configKey, line: props.cursorLine?.() }));
</script>

<template>
  <UiIconButton :small="clientId !== undefined" :icon="CircleHelp" :label="t('whyAction')" @click.stop="open" />
</template>
