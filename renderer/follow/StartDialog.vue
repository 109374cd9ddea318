<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, reactive, ref } from 'vue';
import { useRouter } from 'vue-router';
import { splitList } from '../../server/formats/split-list.ts';
import { keyId } from '../../server/model/config-key.ts';
import { api, describeMessage, useLive, type Outputs } from '../api/index.ts';
import { UiCheckbox, UiDialog, UiField, UiInput, UiLive, UiNotice, useAction } from '../kit/index.ts';
import { followLocation } from '../locations/follow.ts';
import { t } from './messages.ts';

const props = defineProps<{ remote: Outputs['remotes']['list'][number] }>();
const emit = defineEmits<{ close: [] }>();
const router = useRouter();
const typed = ref('');
const settled = refDebounced(typed, 400);
const request = computed(() => ({
  remote: props.remote.name,
  seen: props.remote,
  namespaces: splitList(settled.value),
}));
const preview = useLive([], (args) => api.follow.preview.query(args), { args: () => request.value });
const kept = reactive(new Set<string>());

const start = useAction(
  async () => {
    const keep = preview.data?.clashes.filter(({ key }) => kept.has(keyId(key))) ?? [];
    await api.follow.start.mutate({ ...request.value, keep }).catch((error: unknown) => {
      void preview.reload();
      throw error;
    });
    await router.push(followLocation());
  },
  { inline: true },
);
</script>

<template>
  <UiDialog
    open
    :width="560"
    :title="t('startTitle', { remote: remote.name })"
    :action="t('follow')"
    :busy="start.busy"
    :disabled="!preview.data || typed !== settled"
    :error="start.error"
    @submit="start.run()"
    @update:open="emit('close')"
  >
    <p>{{ t('intro') }}</p>
    <UiField :label="t('namespaces')" :hint="t('namespacesHint')">
      <UiInput v-model="typed" mono :placeholder="t('allNamespaces')" />
    </UiField>
    <UiLive v-slot="{ data }" :of="preview">
      <UiNotice v-if="data.problem" tone="warn">{{ describeMessage(data.problem) }}</UiNotice>
      <UiNotice v-if="data.unchecked > 0" tone="warn">{{ t('unchecked', { count: data.unchecked }) }}</UiNotice>
      <template v-if="data.clashes.length > 0">
        <p>{{ t('clashes', { count: data.clashes.length }) }}</p>
        <div class="clashes stack scroll">
          <UiCheckbox
            v-for="{ key } in data.clashes"
            :key="keyId(key)"
            :model-value="kept.has(keyId(key))"
            @update:model-value="$event ? kept.add(keyId(key)) : kept.delete(keyId(key))"
          >
            <span class="mono">{{ key.dataId }}</span>
            <span class="muted small">{{ key.namespace }} · {{ key.group }}</span>
          </UiCheckbox>
        </div>
      </template>
      <p v-else-if="data.unchecked === 0" class="muted">{{ t('noClashes') }}</p>
    </UiLive>
  </UiDialog>
</template>

<style scoped>
.clashes {
  gap: 6px;
  max-height: 220px;
}
</style>
