<script setup lang="ts">
import { EyeOff } from 'lucide-vue-next';
import { UiStatusItem } from '../kit/index.ts';
import { usePresenter } from '../masking/mode.ts';
import { t } from './messages.ts';

const presenter = usePresenter();
</script>

<template>
  <UiStatusItem v-if="presenter.on" to="/settings" tone="accent" :icon="EyeOff">{{ t('masked') }}</UiStatusItem>
</template>
