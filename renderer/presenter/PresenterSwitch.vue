<script setup lang="ts">
import { UiSwitch } from '../kit/index.ts';
import { usePresenter } from '../masking/mode.ts';
import { t } from './messages.ts';

const presenter = usePresenter();
</script>

<template>
  <label class="row muted" :title="t('hint')"><UiSwitch v-model="presenter.on" />{{ t('title') }}</label>
</template>

<style scoped>
label {
  margin-right: 8px;
  cursor: pointer;
}
</style>
