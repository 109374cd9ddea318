<script setup lang="ts">
import { historyField } from '@codemirror/commands';
import { Compartment, EditorState, Transaction, type ChangeDesc, type Extension } from '@codemirror/state';
import { EditorView, lineNumbers, placeholder as showPlaceholder } from '@codemirror/view';
import { computed, onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';
import type { Problem } from '../../server/formats/problems.ts';
import type { ConfigType } from '../../server/model/config-type.ts';
import { checking } from './editor/checking.ts';
import { diffText } from './editor/diff-text.ts';
import { toEditorText } from './editor/line-format.ts';
import type { EditorMemory } from './editor/memory.ts';
import { formatRestorer } from './editor/restore-format.ts';
import { editing, labelled, readOnly, useViewing } from './editor/setup.ts';

/** Line endings, a byte-order mark and the final newline stay as the model has them. Give each document its own `key`. */
const props = defineProps<{
  modelValue: string;
  label: string;
  /** A config type such as `yaml`, or one of the other names in editor/languages.ts. */
  language?: string;
  readonly?: boolean;
  /** No line numbers, for snippets. */
  bare?: boolean;
  placeholder?: string;
  extensions?: Extension;
  /** Checks the text as this type, marks what is wrong and emits `problems`. */
  check?: ConfigType;
  memory?: EditorMemory;
}>();
const emit = defineEmits<{
  'update:modelValue': [text: string];
  ready: [view: EditorView];
  problems: [problems: Problem[] | undefined];
}>();

const host = useTemplateRef<HTMLElement>('host');
const viewing = useViewing(() => props.language);
const compartment = new Compartment();
const checks = computed(() => (props.check ? checking(props.check, (problems) => emit('problems', problems)) : []));
const configuration = computed<Extension>(() => [
  props.extensions ?? [],
  viewing.value,
  labelled(props.label),
  props.readonly ? readOnly : editing,
  props.bare ? [] : lineNumbers(),
  checks.value,
  props.placeholder ? showPlaceholder(props.placeholder) : [],
]);

let view: EditorView | undefined;
let shown = props.modelValue;
let restore = formatRestorer(shown);
let edits: ChangeDesc | undefined;

const reportEdits = EditorView.updateListener.of((update) => {
  if (!update.docChanged || update.transactions.some((change) => change.annotation(Transaction.remote))) return;
  edits = edits?.composeDesc(update.changes) ?? update.changes.desc;
  shown = restore(update.state.doc.toString(), edits);
  emit('update:modelValue', shown);
});

/** Applies only the difference, so the cursor and the scroll position stay where they are. */
function show(text: string): void {
  if (!view || text === shown) return;
  shown = text;
  restore = formatRestorer(text);
  edits = undefined;
  const next = toEditorText(text);
  const changes = diffText(view.state.doc.toString(), next).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: next.slice(fromB, toB),
  }));
  view.dispatch({ changes, annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)] });
}

/** Escape is how the keyboard leaves an editor, so it must not also close a dialog and lose the text. */
function keepDialogOpen(event: KeyboardEvent): void {
  if (!props.readonly) event.preventDefault();
}

onMounted(() => {
  const config = { doc: toEditorText(shown), extensions: [compartment.of(configuration.value), reportEdits] };
  const earlier = props.memory?.state?.doc === config.doc ? props.memory : undefined;
  view = new EditorView({
    parent: host.value ?? undefined,
    state: earlier ? EditorState.fromJSON(earlier.state, config, { historyField }) : EditorState.create(config),
    scrollTo: earlier?.scroll,
  });
  emit('ready', view);
});
onBeforeUnmount(() => {
  const { memory } = props;
  if (view && memory) {
    memory.state = view.state.toJSON({ historyField }) as EditorMemory['state'];
    memory.scroll = view.scrollSnapshot();
  }
  view?.destroy();
});
watch(() => props.modelValue, show, { flush: 'post' });
watch(configuration, (extensions) => view?.dispatch({ effects: compartment.reconfigure(extensions) }));
</script>

<template>
  <div ref="host" class="ui-code-editor pane" :class="{ bare }" @keydown.esc="keepDialogOpen" />
</template>

<style scoped>
.ui-code-editor {
  flex: 1 1 auto;
  overflow: hidden;
  isolation: isolate;
}
.ui-code-editor:not(.bare) {
  background: var(--bg);
}
.bare {
  --editor-inset: 16px;
}
</style>
