// The script of every page. It holds no framework, and stays within the listener's budget.
import { startDataSaver } from '../data-saver/switch.ts';
import { startPlayer } from '../player/index.ts';
import { startRefreshing } from '../refresh.ts';
import { startTheme } from '../theme/store.ts';
import { loadApp, loadAppWhenDue } from './app-loader.ts';
import { startControls } from './controls.ts';
import { showLocalTimes } from './local-times.ts';
import { loadSuggestionsOnUse } from './search-box.ts';

startPlayer();
startDataSaver();
startTheme();
startControls();
startRefreshing();
loadSuggestionsOnUse();
loadAppWhenDue();

showLocalTimes();
document.addEventListener('astro:after-swap', showLocalTimes);
document.addEventListener('skywave:refreshed', showLocalTimes);

// This script's address tells its build from any other.
const entry = (document.documentElement.dataset.entry = new URL(import.meta.url).pathname);

// The router replaces the root's attributes, which hold the theme, the drawer and the player.
document.addEventListener('astro:before-swap', ({ newDocument }) => {
  Object.assign(newDocument.documentElement.dataset, document.documentElement.dataset);
  // A page of another build names these by other addresses, and they must never run twice.
  for (const script of newDocument.head.querySelectorAll('script')) script.dataset.astroExec = '';
  if (!newDocument.querySelector(`[src="${entry}"]`)) void loadApp();
});
