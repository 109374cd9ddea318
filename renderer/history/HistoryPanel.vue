<script setup lang="ts">
import { Eraser, History } from 'lucide-vue-next';
import type { ConfigKey } from '../../server/model/config-key.ts';
import { eraseHistory } from '../editing/history-actions.ts';
import {
  formatNumber,
  UiBadge,
  UiButton,
  UiEmpty,
  UiIconButton,
  UiList,
  UiLive,
  UiTime,
  useAction,
  useQueryParam,
} from '../kit/index.ts';
import { protocolName } from '../traffic/describe.ts';
import { t } from './messages.ts';
import { describeAction, useHistoryDepth, useVersions, type Version } from './versions.ts';

const { configKey } = defineProps<{ configKey: ConfigKey }>();
const history = useVersions(configKey);
const depth = useHistoryDepth();
const version = useQueryParam('version');
const against = useQueryParam('against');
const erase = useAction(async () => (await eraseHistory([configKey])) && (version.value = ''));
const ways = ['console', 'backup', 'import', 'linked-folder', 'doctor', 'pull', 'seed'] as const;

function describeAuthor({ author: { via, user, ip } }: Version): string {
  const own = ways.find((candidate) => candidate === via);
  const way = own ? t(`via.${own}`) : protocolName(via);
  return [way, user, ip].filter(Boolean).join(' · ');
}

function show({ id }: Version): void {
  version.value = String(id);
  against.value = '';
}
</script>

<template>
  <UiLive v-slot="{ data }" :of="history">
    <UiEmpty v-if="data.total === 0" :icon="History" :title="t('none')" :hint="t('noneHint')" />
    <template v-else>
      <div class="summary row">
        <span class="grow muted small numeric">{{
          t('total', { count: data.total, n: formatNumber(data.total) })
        }}</span>
        <UiButton v-if="data.total > data.versions.length" small variant="ghost" @click="depth.deepen()">{{
          t('older')
        }}</UiButton>
        <UiIconButton small :icon="Eraser" :label="t('eraseAction')" @click="erase.run()" />
      </div>
      <UiList
        v-slot="{ row }"
        :rows="data.versions"
        :row-key="({ id }) => String(id)"
        :row-height="46"
        :selected="version || undefined"
        :label="t('title')"
        @select="show"
      >
        <div class="grow">
          <p class="row">
            <strong class="numeric">v{{ row.ordinal }}</strong>
            <span class="grow truncate">{{ describeAction(row) }}</span>
            <UiBadge v-if="row.live" tone="ok">{{ t('live') }}</UiBadge>
          </p>
          <p class="row muted small">
            <span class="grow truncate" :title="describeAuthor(row)">{{ describeAuthor(row) }}</span>
            <UiTime :at="row.at" />
          </p>
        </div>
      </UiList>
    </template>
  </UiLive>
</template>

<style scoped>
.summary {
  flex: none;
  padding: 8px 10px 0 14px;
}
</style>
