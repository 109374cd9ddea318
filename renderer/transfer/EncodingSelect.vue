<script setup lang="ts">
import { commonEncodings } from '../../server/model/transfer.ts';
import { UiSelect } from '../kit/index.ts';
import { t } from './messages.ts';

/** Empty until the user chooses. */
const model = defineModel<string>({ required: true });
</script>

<template>
  <UiSelect
    v-model="model"
    :label="t('encoding')"
    :options="[
      { value: '', label: t('chooseEncoding') },
      ...commonEncodings.map((value) => ({ value, label: t(`encoding.${value}`) })),
    ]"
  />
</template>
