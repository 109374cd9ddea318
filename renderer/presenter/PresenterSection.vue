<script setup lang="ts">
import { UiField, UiSection, UiSwitch } from '../kit/index.ts';
import { usePresenter } from '../masking/mode.ts';
import { t } from './messages.ts';

const presenter = usePresenter();
</script>

<template>
  <UiSection :title="t('section')">
    <UiField :label="t('title')" :hint="t('hint')" inline><UiSwitch v-model="presenter.on" /></UiField>
  </UiSection>
</template>
