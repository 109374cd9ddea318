<script setup lang="ts">
import { CircleStop, PencilLine, Plus, Split, Users } from 'lucide-vue-next';
import { ref } from 'vue';
import type { ConfigKey } from '../../server/model/config-key.ts';
import type { GrayTarget } from '../../server/model/config.ts';
import { audienceOf } from '../../server/model/gray-target.ts';
import { api, useLive, type Outputs } from '../api/index.ts';
import { t as audienceText } from '../audience/messages.ts';
import ReachList from '../audience/ReachList.vue';
import { useDrafts } from '../editing/drafts.ts';
import { announce } from '../editing/undo.ts';
import {
  confirmAction,
  UiButton,
  UiEmpty,
  UiLive,
  UiMenu,
  UiTime,
  useAction,
  useQueryParam,
  type MenuItem,
} from '../kit/index.ts';
import { t } from './messages.ts';
import PromoteDialog from './PromoteDialog.vue';
import RetargetDialog from './RetargetDialog.vue';

const { configKey } = defineProps<{ configKey: ConfigKey }>();
const drafts = useDrafts();
const releases = useLive(['configs', 'clients'], () => api.gray.list.query(configKey));
const dialog = useQueryParam('dialog');
const version = useQueryParam('version');
const promoting = ref<string>();
const retargeting = ref<string>();

function describeRule(gray: GrayTarget): string {
  const audience = audienceOf(gray);
  if (audience.kind === 'client') return t('pickedCount', { count: audience.values.length });
  if (audience.kind === 'tag') return `${t('tag')} ${audience.tag}`;
  if (audience.kind !== 'labels') return `IP ${audience.values.join(', ')}`;
  return gray.rule
    .map(({ label, operator, values }) => `${label} ${audienceText(`operator.${operator}`)} ${values.join(', ')}`)
    .join(' · ');
}

function start(): void {
  version.value = '';
  dialog.value = 'gray';
}

const stop = useAction(async ({ name, seen }: Outputs['gray']['list'][number]) =>
  announce(t('stopped', { name }), await api.gray.stop.mutate({ ...configKey, name, seen })),
);

async function editAsDraft(name: string): Promise<void> {
  await drafts.save(configKey);
  const { draftMd5, md5, content, formal, baseMd5 } = await api.gray.get.query({ ...configKey, name });
  const question = {
    title: t('replaceDraftTitle'),
    message: t('replaceDraft', { name }),
    action: t('replace'),
    danger: true,
  };
  if (draftMd5 !== undefined && draftMd5 !== md5 && !(await confirmAction(question))) return;
  drafts.change(configKey, { text: content, baseMd5 }, { md5: draftMd5 ?? '', text: formal });
  version.value = '';
}

const merge = useAction((name: string) => {
  promoting.value = undefined;
  return editAsDraft(name);
});

const menuOf = (name: string): MenuItem[] => [
  { label: t('retargetAction'), icon: Users, run: () => (retargeting.value = name) },
  { label: t('editAsDraft'), icon: PencilLine, run: () => editAsDraft(name) },
];
</script>

<template>
  <UiLive v-slot="{ data }" :of="releases">
    <UiEmpty v-if="data.length === 0" :icon="Split" :title="t('none')" :hint="t('noneHint')">
      <UiButton :icon="Plus" @click="start">{{ t('new') }}</UiButton>
    </UiEmpty>
    <div v-else class="stack scroll padded">
      <section v-for="gray in data" :key="gray.name" class="release card stack" :aria-label="gray.name">
        <div class="row">
          <h3 class="grow truncate">{{ gray.name }}</h3>
          <UiTime class="muted small" :at="gray.publishedAt" />
          <UiMenu small :label="t('more', { name: gray.name })" :items="menuOf(gray.name)" />
        </div>
        <p class="rule muted small">{{ describeRule(gray) }}</p>
        <ReachList :reach="gray.reach" />
        <div class="row">
          <UiButton small @click="promoting = gray.name">{{ t('promoteAction') }}</UiButton>
          <UiButton small variant="ghost" :icon="CircleStop" @click="stop.run(gray)">{{ t('stop') }}</UiButton>
        </div>
      </section>
      <p v-if="data.length > 1" class="muted small">{{ t('firstWins') }}</p>
      <div>
        <UiButton :icon="Plus" @click="start">{{ t('new') }}</UiButton>
      </div>
    </div>
    <PromoteDialog
      v-if="promoting"
      :config-key="configKey"
      :name="promoting"
      @merge="merge.run(promoting)"
      @close="promoting = undefined"
    />
    <RetargetDialog
      v-if="retargeting"
      :config-key="configKey"
      :name="retargeting"
      :existing="data"
      @close="retargeting = undefined"
    />
  </UiLive>
</template>

<style scoped>
.release {
  flex: none;
  gap: 8px;
  padding: 8px 8px 12px 12px;
}
.rule {
  margin-top: -6px;
  overflow-wrap: anywhere;
}
</style>
