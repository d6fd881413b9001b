// The script of every page. It holds no framework, and stays within the listener's budget.
import { startPlayer } from '../player/index.ts';
import { startTheme } from '../theme/store.ts';
import { loadAppWhenDue } from './app-loader.ts';
import { startControls } from './controls.ts';
import { showLocalTimes } from './local-times.ts';
import { loadSuggestionsOnUse } from './search-box.ts';

startPlayer();
startTheme();
startControls();
loadSuggestionsOnUse();
loadAppWhenDue();

showLocalTimes();
document.addEventListener('astro:after-swap', showLocalTimes);
document.addEventListener('skywave:refreshed', showLocalTimes);

// The router replaces the root's attributes, which hold the theme, the drawer and the player.
document.addEventListener('astro:before-swap', ({ newDocument }) => {
  Object.assign(newDocument.documentElement.dataset, document.documentElement.dataset);
});
