<script setup lang="ts">
import { computed, ref } from 'vue';
import { markBreaksKey } from '../../server/formats/byte-order-mark.ts';
import { isNacosName, keyId } from '../../server/model/config-key.ts';
import { parsedAs } from '../../server/model/config-type.ts';
import { describeError } from '../api/index.ts';
import { useDrafts } from '../editing/drafts.ts';
import { undelete } from '../editing/history-actions.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import { UiButton, UiNotice, useAction, useQueryParam } from '../kit/index.ts';
import MergeDialog from './MergeDialog.vue';
import { t } from './messages.ts';
import type { OpenConfig, Stored } from './open-config.ts';

const { config } = defineProps<{ config: OpenConfig; stored: Stored }>();
const emit = defineEmits<{ removeMark: [] }>();
const { key } = config;
const drafts = useDrafts();
const panel = useQueryParam('panel');
const merging = ref(false);
const failure = computed(() => !drafts.clashes(key) && drafts.failures.get(keyId(key)));
const restore = useAction(() => undelete([key]));
const askable = [key.namespace, key.group, key.dataId].every(isNacosName);

function keepMine(): void {
  const { clash } = config;
  if (clash) drafts.replace(key, t('keptMine'), clash.theirs, clash.mine, clash.theirs);
  else config.rebase(config.text);
}
</script>

<template>
  <FeatureSlot name="configNotices" :pass="{ configKey: key }" />
  <UiNotice v-if="failure" tone="danger" banner>{{ t('draftFailed', { reason: describeError(failure) }) }}</UiNotice>
  <UiNotice v-if="config.clash || config.overtaken" tone="warn" banner>
    {{ t(config.clash ? 'clash' : stored.formal ? 'overtaken' : 'deletedMeanwhile') }}
    <template #actions>
      <UiButton v-if="config.clash || stored.formal" small @click="merging = true">{{ t('merge') }}</UiButton>
      <UiButton v-else-if="stored.restorable" small :busy="restore.busy" @click="restore.run()">{{
        t('restore')
      }}</UiButton>
      <UiButton small @click="keepMine">{{ t('keepMine') }}</UiButton>
    </template>
  </UiNotice>
  <UiNotice v-else-if="stored.restorable" banner>
    {{ t('isDeleted') }}
    <template #actions
      ><UiButton small :busy="restore.busy" @click="restore.run()">{{ t('restore') }}</UiButton></template
    >
  </UiNotice>
  <UiNotice v-else-if="!stored.formal" banner>{{ t('missing') }}</UiNotice>
  <UiNotice v-if="stored.grays.length > 0 && panel !== 'gray'" banner>
    {{ t('hasGrays', { count: stored.grays.length }) }}
    <template #actions
      ><UiButton small @click="panel = 'gray'">{{ t('show') }}</UiButton></template
    >
  </UiNotice>
  <UiNotice v-if="stored.formal?.encryptedDataKey" tone="warn" banner>{{ t('encrypted') }}</UiNotice>
  <UiNotice v-if="markBreaksKey(config.text, parsedAs(key.dataId, config.type))" tone="warn" banner>
    {{ t('markBreaksKey') }}
    <template #actions
      ><UiButton small @click="emit('removeMark')">{{ t('removeMark') }}</UiButton></template
    >
  </UiNotice>
  <UiNotice v-if="!askable" tone="warn" banner>{{ t('notNacosName') }}</UiNotice>
  <!-- Keyed, so that it merges again if another window changes the draft while it is open. -->
  <MergeDialog v-if="merging" :key="config.text" :config="config" @close="merging = false" />
</template>
