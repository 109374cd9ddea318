<script setup lang="ts">
import { computed, ref } from 'vue';
import { isNacosName, keyId } from '../../server/model/config-key.ts';
import { describeError } from '../api/index.ts';
import { useDrafts } from '../editing/drafts.ts';
import { undelete } from '../editing/history-actions.ts';
import FeatureSlot from '../frame/FeatureSlot.vue';
import { UiButton, UiNotice, useAction, useQueryParam } from '../kit/index.ts';
import MergeDialog from './MergeDialog.vue';
import { t } from './messages.ts';
import type { OpenConfig, Stored } from './open-config.ts';

const { config } = defineProps<{ config: OpenConfig; stored: Stored }>();
const { key } = config;
const drafts = useDrafts();
const panel = useQueryParam('panel');
const merging = ref(false);
const failure = computed(() => drafts.failures.get(keyId(key)));
const restore = useAction(() => undelete([key]));
const askable = [key.namespace, key.group, key.dataId].every(isNacosName);
</script>

<template>
  <FeatureSlot name="configNotices" :pass="{ configKey: key }" />
  <UiNotice v-if="failure" tone="danger" banner>{{ t('draftFailed', { reason: describeError(failure) }) }}</UiNotice>
  <UiNotice v-if="config.overtaken" tone="warn" banner>
    {{ t(stored.formal ? 'overtaken' : 'deletedMeanwhile') }}
    <template #actions>
      <UiButton v-if="stored.formal" small @click="merging = true">{{ t('merge') }}</UiButton>
      <UiButton small @click="config.rebase(config.text)">{{ t('keepMine') }}</UiButton>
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
  <UiNotice v-if="!askable" tone="warn" banner>{{ t('notNacosName') }}</UiNotice>
  <MergeDialog v-if="merging && config.edit" :config="config" :edit="config.edit" @close="merging = false" />
</template>
