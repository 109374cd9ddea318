<script setup lang="ts">
import { Cloud, FileText, Terminal } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiBadge, UiList } from '../kit/index.ts';
import { sourceLabel, type Explanation, type Source } from './labels.ts';
import { t } from './messages.ts';

const props = defineProps<{ explanation: Explanation }>();
const selected = defineModel<string>({ required: true });

const wins = computed(() => {
  const counts = new Map<string, number>();
  for (const { winner } of props.explanation.properties)
    counts.set(winner.source, (counts.get(winner.source) ?? 0) + 1);
  return counts;
});
const isEmpty = ({ keys, inactive }: Source): boolean => keys === 0 || inactive !== undefined;

function detailOf(source: Source): string {
  const { name, keys, inactive, nacos } = source;
  if (inactive !== undefined) return t('needsProfile', { profile: inactive });
  const count = keys > 0 ? [t('wins', { wins: wins.value.get(name) ?? 0, count: keys })] : [];
  return [...count, ...(nacos ? [nacos.group] : [])].join(' · ');
}
</script>

<template>
  <div class="pane">
    <div class="toolbar">
      <h2>{{ t('sources') }}</h2>
      <span v-if="explanation.app.mode !== 'client'" class="muted small">{{ t('firstWins') }}</span>
    </div>
    <UiList
      v-slot="{ row, index }"
      :rows="explanation.sources"
      :row-key="({ name }) => name"
      :row-height="46"
      :label="t('sources')"
      :selected="selected"
      @select="selected = $event.name"
    >
      <span class="rank muted small numeric">{{ index + 1 }}</span>
      <component
        :is="row.nacos ? Cloud : row.kind === 'file' ? FileText : Terminal"
        :size="15"
        class="icon muted"
        aria-hidden="true"
      />
      <div class="grow" :title="row.path ?? row.name">
        <p class="row">
          <span class="grow truncate" :class="{ muted: isEmpty(row) }">{{ sourceLabel(row) }}</span>
          <UiBadge
            v-if="row.nacos && row.nacos.status !== 'loaded'"
            :tone="row.nacos.status === 'missing' ? 'neutral' : 'danger'"
            >{{
              t(row.nacos.origin === 'snapshot' && !row.path ? 'noSnapshot' : `status.${row.nacos.status}`)
            }}</UiBadge
          >
          <UiBadge v-if="row.nacos && row.path" tone="warn">{{ t(`origin.${row.nacos.origin}`) }}</UiBadge>
        </p>
        <p class="row muted small">
          <span class="grow truncate">{{ detailOf(row) }}</span>
          <span v-if="row.nacos?.refreshes === false">{{ t('noRefresh') }}</span>
        </p>
      </div>
    </UiList>
    <p v-if="explanation.app.mode !== 'client'" class="facts muted small">
      {{
        t(explanation.app.mode === 'bootstrap' || explanation.app.mode === 'import' ? 'facts' : 'bootFacts', {
          ...explanation.app,
          mode: t(`mode.${explanation.app.mode}`),
        })
      }}<br />
      {{ t('activeProfiles', { names: explanation.app.profiles.join(', ') || t('none') }) }}
    </p>
  </div>
</template>

<style scoped>
.rank {
  width: 16px;
  text-align: end;
}
.icon {
  flex: none;
}
.facts {
  padding: 8px 12px;
  border-top: 1px solid var(--border);
}
</style>
