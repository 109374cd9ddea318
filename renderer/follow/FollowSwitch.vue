<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Outputs } from '../api/index.ts';
import { UiButton, UiSwitch, useAction } from '../kit/index.ts';
import { followLocation } from '../locations/follow.ts';
import { stopFollowing, useFollowing } from './following.ts';
import { t } from './messages.ts';
import StartDialog from './StartDialog.vue';

const props = defineProps<{ remote: Outputs['remotes']['list'][number] }>();
const status = useFollowing();
const starting = ref(false);
const isOn = computed(() => status.data?.remote === props.remote.name);
const turn = useAction((on: boolean) => (on ? (starting.value = true) : status.data && stopFollowing(status.data)));
</script>

<template>
  <UiButton v-if="isOn" variant="ghost" :to="followLocation()">{{ t('teamConfigs') }}</UiButton>
  <label class="row">
    {{ t('follow') }}
    <UiSwitch :model-value="isOn || starting" :label="t('follow')" @update:model-value="turn.run" />
  </label>
  <StartDialog v-if="starting" :remote="remote" @close="starting = false" />
</template>
