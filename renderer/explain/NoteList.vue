<script setup lang="ts">
import { computed } from 'vue';
import type { Note } from '../../server/model/messages/explain-notes.ts';
import { UiNotice } from '../kit/index.ts';
import { noteText } from './labels.ts';
import { t } from './messages.ts';

const props = defineProps<{ notes: readonly Note[] }>();
const tones = { error: 'danger', warning: 'warn', info: 'accent' } as const;
const isEvidence = (code: Note['code']): boolean =>
  code === 'client-agrees' || code === 'client-only' || code === 'app-checked' || code.startsWith('override');
const loud = computed(() => props.notes.filter(({ level, code }) => level !== 'info' || isEvidence(code)));
const quiet = computed(() => props.notes.filter((note) => !loud.value.includes(note)).map(noteText));
</script>

<template>
  <div class="notes scroll" tabindex="0" role="group" :aria-label="t('notes')">
    <UiNotice v-for="note in loud" :key="noteText(note)" :tone="tones[note.level]" banner>{{
      noteText(note)
    }}</UiNotice>
    <details class="muted small">
      <summary>{{ t('assumptions', { count: quiet.length + 1 }) }}</summary>
      <ul>
        <li v-for="text in [...quiet, t('neverSeen')]" :key="text">{{ text }}</li>
      </ul>
    </details>
  </div>
</template>

<style scoped>
.notes {
  flex: none;
  max-height: 35%;
  overflow-wrap: anywhere;
  outline-offset: -2px;
}
details {
  padding: 6px 16px;
  border-bottom: 1px solid var(--border);
  background: var(--bg-subtle);
}
ul {
  margin: 4px 0 2px;
  padding-left: 28px;
  list-style: disc;
}
</style>
