<script setup lang="ts">
import { Braces, ChevronDown, ChevronRight, CodeXml, FileSliders, FileText } from 'lucide-vue-next';
import type { Outputs } from '../api/index.ts';
import { formatNumber, UiBadge, UiTime } from '../kit/index.ts';
import MarkedText from './MarkedText.vue';
import { t } from './messages.ts';

defineProps<{ row: Outputs['configs']['rows']['rows'][number]; flat: boolean; needle: string }>();
const icons = {
  yaml: FileSliders,
  properties: FileSliders,
  toml: FileSliders,
  json: Braces,
  xml: CodeXml,
  html: CodeXml,
  text: FileText,
};
</script>

<template>
  <template v-if="row.kind === 'folder'">
    <component :is="row.open ? ChevronDown : ChevronRight" :size="14" class="muted" aria-hidden="true" />
    <span class="truncate" :class="{ group: row.depth === 0 }" :title="row.name">{{ row.name }}</span>
    <span class="count muted numeric">{{ formatNumber(row.count) }}</span>
  </template>
  <template v-else>
    <component :is="icons[row.type]" :size="14" class="muted" aria-hidden="true" />
    <div class="name grow" :title="`${row.key.group} / ${row.key.dataId}`">
      <p class="truncate">
        <MarkedText :text="row.name" :needle="needle" />
        <span v-if="row.snippet" class="detail muted">{{ row.key.group }}</span>
      </p>
      <p v-if="row.snippet" class="detail mono muted truncate">
        {{
          row.snippet.where === 'content' || row.snippet.where === 'draft'
            ? row.snippet.line
            : t(`in.${row.snippet.where}`)
        }}:
        <MarkedText :text="row.snippet.text" :needle="needle" />
      </p>
      <p v-else-if="flat" class="detail muted truncate">{{ row.key.group }} · <UiTime :at="row.modifiedAt" /></p>
    </div>
    <UiBadge v-if="row.gray" tone="accent">{{ t('grayBadge') }}</UiBadge>
    <UiBadge v-if="row.draft" tone="warn">{{ t('draft') }}</UiBadge>
  </template>
</template>

<style scoped>
.group {
  font-size: var(--text-sm);
  font-weight: 600;
}
.count {
  flex: 1 0 auto;
}
.name {
  line-height: 1.35;
}
.count,
.detail {
  font-size: 11px;
}
</style>
