<script setup lang="ts">
import { FolderOpen } from 'lucide-vue-next';
import { useAction } from './action.ts';
import { desktop } from './desktop.ts';
import { t } from './messages.ts';
import UiButton from './UiButton.vue';
import UiInput from './UiInput.vue';

defineOptions({ inheritAttrs: false });
/** A path on this machine: typed in a browser, and also chosen with the native dialog in the desktop window. */
const { kind = 'folder' } = defineProps<{ kind?: 'folder' | 'file' }>();
const model = defineModel<string>({ required: true });
const browse = useAction(async () => {
  model.value = (await (kind === 'folder' ? desktop?.chooseFolder() : desktop?.chooseFile())) ?? model.value;
});
</script>

<template>
  <span class="row grow">
    <UiInput v-model="model" mono v-bind="$attrs" />
    <UiButton v-if="desktop" :icon="FolderOpen" @click="browse.run()">{{ t('browse') }}</UiButton>
  </span>
</template>
