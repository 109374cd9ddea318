<script setup lang="ts">
import { refAutoReset } from '@vueuse/core';
import { Check, Copy } from 'lucide-vue-next';
import { useAction } from './action.ts';
import { t } from './messages.ts';
import UiIconButton from './UiIconButton.vue';

const props = defineProps<{ text: string; label?: string }>();
const copied = refAutoReset(false, 1500);
const copy = useAction(async () => {
  await navigator.clipboard.writeText(props.text);
  copied.value = true;
});
</script>

<template>
  <UiIconButton
    small
    :icon="copied ? Check : Copy"
    :label="copied ? t('copied') : (label ?? t('copy'))"
    @click.stop="copy.run()"
  />
</template>
