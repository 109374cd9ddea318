<script setup lang="ts">
import { RotateCcw } from 'lucide-vue-next';
import { watch } from 'vue';
import { api, useLive } from '../api/index.ts';
import { language } from '../i18n/index.ts';
import { UiButton, UiLive, UiPage, useAction, useQueryParam } from '../kit/index.ts';
import PresenterSwitch from '../presenter/PresenterSwitch.vue';
import DemoIntro from './DemoIntro.vue';
import { t } from './messages.ts';
import PresenterStage from './PresenterStage.vue';

const stage = useLive(['demo'], () => api.demo.stage.query());
const start = useAction(() => api.demo.start.mutate({ language: language.value }).then(stage.reload));
const reset = useAction(() => api.demo.reset.mutate().then(stage.reload));

// `?start=1` is how other pages offer the demo in one click.
const wanted = useQueryParam('start');
watch(
  wanted,
  () => {
    if (!wanted.value) return;
    wanted.value = '';
    void start.run();
  },
  { immediate: true },
);
</script>

<template>
  <UiPage :title="t('title')">
    <template #toolbar>
      <span v-if="stage.data" class="muted small">{{ t('namespace', { id: stage.data.namespace }) }}</span>
    </template>
    <template #actions>
      <PresenterSwitch />
      <UiButton v-if="stage.data" :icon="RotateCcw" :busy="reset.busy" @click="reset.run()">{{ t('reset') }}</UiButton>
    </template>
    <UiLive v-slot="{ data }" :of="stage">
      <PresenterStage v-if="data" :key="data.namespace" :stage="data" :reload="stage.reload" />
      <DemoIntro v-else :busy="start.busy" @start="start.run()" />
    </UiLive>
  </UiPage>
</template>
