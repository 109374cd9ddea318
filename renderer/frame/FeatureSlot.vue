<script setup lang="ts">
import type { Slots } from '../feature.ts';
import { contributionsTo } from './features.ts';

const props = defineProps<{ name: keyof Slots; pass?: Record<string, unknown> }>();
const contributions = contributionsTo(props.name);
</script>

<template>
  <component :is="view" v-for="({ view }, index) in contributions" :key="index" v-bind="pass" />
</template>
