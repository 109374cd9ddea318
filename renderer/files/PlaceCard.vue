<script setup lang="ts">
import { Camera, FilePen, Lock, Pause, Pencil, Play } from 'lucide-vue-next';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { Reason } from '../../server/model/messages/file-reasons.ts';
import { UiBadge, UiMenu, UiTime, type MenuItem } from '../kit/index.ts';
import { useFileMenu } from './file-menu.ts';
import { t } from './messages.ts';
import { usePendingChange } from './pending.ts';
import ProblemLines from './ProblemLines.vue';
import { reasonText } from './reasons.ts';
import type { FileView, PlaceDetail } from './types.ts';
import { fileLabel, isText, placeLabel } from './values.ts';

const props = defineProps<{ configKey: ConfigKey; place: PlaceDetail; serverMd5?: string }>();
const emit = defineEmits<{ compare: [path: string] }>();
const changes = usePendingChange();
const commonMenu = useFileMenu();
const tones = { failover: 'warn', server: 'ok', snapshot: 'accent', nothing: 'neutral' } as const;

/** The folder is in the card's head. */
function sentence({ code, values }: Reason): string {
  return reasonText({ code, values: { ...values, path: `…${values?.path?.slice(props.place.folder.length) ?? ''}` } });
}

function menuOf(view: FileView): MenuItem[] {
  const { path, disabled } = view;
  const key = props.configKey;
  if (view.kind === 'snapshot') {
    const placeId = props.place.id;
    const override = (): unknown => (changes.pending = { kind: 'override', key, placeId, from: path });
    const cannot = !props.place.takesFailover || !isText(view);
    return [{ label: t('overrideFromThis'), icon: FilePen, disabled: cannot, run: override }, ...commonMenu(path)];
  }
  const verb = disabled ? 'enable' : 'disable';
  return [
    {
      label: t('edit'),
      icon: Pencil,
      disabled: !isText(view),
      run: () => (changes.pending = { kind: 'edit', key, path }),
    },
    {
      label: t(verb),
      icon: disabled ? Play : Pause,
      run: () => changes.confirm(t(`${verb}Title`), t(verb), { action: 'toggle', path }),
    },
    ...commonMenu(path),
  ];
}
</script>

<template>
  <section class="card place" :aria-label="placeLabel(place)">
    <header>
      <h3 class="row">
        <span>{{ placeLabel(place) }}</span>
        <UiBadge v-if="place.otherServer">{{ t('otherServer') }}</UiBadge>
      </h3>
      <p class="mono small muted folder">{{ place.folder }}</p>
    </header>
    <dl v-if="place.verdict" class="verdict">
      <template v-for="state in ['online', 'offline'] as const" :key="state">
        <template v-if="state === 'online' || place.verdict.offline.source !== 'failover'">
          <dt class="muted">{{ t(place.verdict[state].source === 'failover' ? 'always' : state) }}</dt>
          <dd>
            <UiBadge :tone="tones[place.verdict[state].source]">{{
              t(`source.${place.verdict[state].source}`)
            }}</UiBadge>
          </dd>
          <dd class="sentence">{{ sentence(place.verdict[state].reason) }}</dd>
        </template>
      </template>
    </dl>
    <div v-for="file in place.files" :key="file.path" class="file">
      <div class="row">
        <button
          type="button"
          class="row grow name"
          :title="file.path"
          :disabled="!isText(file)"
          @click="emit('compare', file.path)"
        >
          <component :is="file.kind === 'snapshot' ? Camera : FilePen" :size="14" class="muted" aria-hidden="true" />
          <span class="truncate">{{ fileLabel(file) }}</span>
          <span class="mono small muted wide">{{ file.md5?.slice(0, 8) }}</span>
        </button>
        <UiBadge v-if="file.dataKey" :icon="Lock" class="wide">{{ t('encrypted') }}</UiBadge>
        <UiBadge v-if="serverMd5 && file.md5" class="wide" :tone="file.md5 === serverMd5 ? 'ok' : 'neutral'">
          {{ t(file.md5 === serverMd5 ? 'sameAsServer' : 'differs') }}
        </UiBadge>
        <UiTime class="small muted" :at="file.modifiedAt" />
        <UiMenu small :label="t('actionsFor', { name: fileLabel(file) })" :items="menuOf(file)" />
      </div>
      <ProblemLines :problems="file.problems" />
    </div>
  </section>
</template>

<style scoped>
.place {
  container-type: inline-size;
}
header,
.verdict {
  padding: 10px 12px;
}
h3 {
  flex-wrap: wrap;
}
.folder,
.sentence {
  overflow-wrap: anywhere;
}
.verdict {
  display: grid;
  grid-template-columns: auto auto 1fr;
  gap: 6px 10px;
  align-items: baseline;
  padding-top: 0;
}
.file {
  padding: 5px 6px 5px 12px;
  border-top: 1px solid var(--border);
}
.name {
  min-width: 0;
  padding: 2px 0;
}
.name:disabled {
  cursor: default;
}
@container (width < 420px) {
  .wide,
  .folder {
    display: none;
  }
  .verdict {
    grid-template-columns: auto 1fr;
  }
  .sentence {
    grid-column: 1 / -1;
    font-size: var(--text-sm);
  }
}
</style>
