<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import { useRoute } from 'vue-router';

const ProjectDialog = defineAsyncComponent(() => import('./ProjectDialog.vue'));
const route = useRoute();
</script>

<template>
  <ProjectDialog v-if="'project' in route.query" />
</template>
