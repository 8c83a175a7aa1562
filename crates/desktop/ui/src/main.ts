import '@fontsource-variable/inter/wght.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';

import { mount } from 'svelte';
import App from './App.svelte';
import { followDrags } from './state/drags';
import { followEvents } from './state/events';
import { session } from './state/session.svelte';

await session.begin();
mount(App, { target: document.body });
void followEvents();
void followDrags();
// The benchmark reads this.
requestAnimationFrame(() => performance.mark('usable'));
