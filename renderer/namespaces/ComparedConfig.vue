<script setup lang="ts">
import { ArrowLeft, ArrowRight } from 'lucide-vue-next';
import { api, useLive } from '../api/index.ts';
import ChangeView from '../editing/ChangeView.vue';
import DetailChanges from '../editing/DetailChanges.vue';
import { announce } from '../editing/undo.ts';
import { UiButton, UiLive, useAction } from '../kit/index.ts';
import { t } from './messages.ts';

const { left, right, group, dataId } = defineProps<{ left: string; right: string; group: string; dataId: string }>();
const sides = useLive(
  ['configs'],
  async (namespaces) => {
    const keys = namespaces.map((namespace) => ({ namespace, group, dataId }));
    const seen = await api.configs.look.query({ keys });
    const [before, after] = await Promise.all(keys.map((key) => api.configs.get.query(key)));
    return { before, after, seen };
  },
  {
    args: () => [left, right],
  },
);

const copy = useAction(async (from: string, namespace: string) => {
  const keys = [{ namespace: from, group, dataId }];
  announce(
    t('copied', { dataId, namespace }),
    await api.configs.copy.mutate({
      keys,
      to: { namespace },
      move: false,
      onConflict: 'overwrite',
      seen: sides.data?.seen,
    }),
  );
});
</script>

<template>
  <UiLive v-slot="{ data: { before, after } }" :of="sides">
    <div class="toolbar">
      <h3 class="grow truncate" :title="dataId">{{ dataId }}</h3>
      <UiButton v-if="after" :icon="ArrowLeft" :disabled="copy.busy" @click="copy.run(right, left)">{{
        t('copyTo', { namespace: left })
      }}</UiButton>
      <UiButton v-if="before" :icon="ArrowRight" :disabled="copy.busy" @click="copy.run(left, right)">{{
        t('copyTo', { namespace: right })
      }}</UiButton>
    </div>
    <DetailChanges v-if="before && after" :before="before.details" :after="after.details" />
    <ChangeView
      :before="before?.content ?? ''"
      :after="after?.content ?? ''"
      :before-label="left"
      :after-label="right"
      :type="(after ?? before)?.details.type ?? 'text'"
    />
  </UiLive>
</template>
