<script setup lang="ts">
import { usePreferences } from '../frame/preferences.ts';
import { UiField, UiSection, UiSelect } from '../kit/index.ts';
import { languageChoices, themeChoices } from './choices.ts';
import { t } from './messages.ts';

const preferences = usePreferences();
</script>

<template>
  <UiSection :title="t('appearance')">
    <UiField :label="t('theme')" inline><UiSelect v-model="preferences.theme" :options="themeChoices()" /></UiField>
    <UiField :label="t('language')" inline
      ><UiSelect v-model="preferences.language" :options="languageChoices()"
    /></UiField>
  </UiSection>
</template>
