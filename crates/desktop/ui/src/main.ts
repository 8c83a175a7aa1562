import '@fontsource-variable/inter/wght.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';

import { mount } from 'svelte';
import App from './App.svelte';
import { followDrags } from './state/drags';
import { followEvents } from './state/events';
import { session } from './state/session.svelte';

// With the font at hand, the first layout need not search the system for stand-ins.
const font = document.fonts.load('14px "Inter Variable"').catch(() => undefined);
// With an `await` here, the bundler would split what the start needs into several files.
void Promise.all([session.begin(), font]).then(() => {
  mount(App, { target: document.body });
  void followEvents();
  void followDrags();
  // The benchmark reads this.
  requestAnimationFrame(() => performance.mark('usable'));
});
