import './styles/base.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import ConsoleFrame from './frame/ConsoleFrame.vue';
import { usePreferences } from './frame/preferences.ts';
import { createConsoleRouter } from './frame/router.ts';
import { usePresenter } from './masking/mode.ts';

const app = createApp(ConsoleFrame).use(createPinia());
usePreferences();
usePresenter();

const router = createConsoleRouter();
app.use(router);
// Until the link's code is exchanged, the frame would show the sign-in screen.
void router.isReady().finally(() => app.mount('#app'));
