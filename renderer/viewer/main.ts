import '../styles/base.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { usePreferences } from '../frame/preferences.ts';
import ViewerPage from './ViewerPage.vue';

const app = createApp(ViewerPage).use(createPinia());
usePreferences();
app.mount('#app');
