// Inlined in the head of every page, for what cannot wait for a download.
import { applyDataSaver, wantsDataSaver } from '../data-saver/choice.ts';
import { shrinkLazyPictures } from '../data-saver/pictures.ts';
import { readSaved } from '../device-storage.ts';
import { listenForFirstTap } from '../player/first-tap.ts';
import { applyTheme, savedTheme } from '../theme/choice.ts';

const root = document.documentElement;
root.dataset.scripted = '';
root.dataset.drawer = readSaved('drawer') ?? '';
applyTheme(root, savedTheme());

if ('share' in navigator) root.dataset.canShare = '';
if ('serviceWorker' in navigator && 'locks' in navigator) root.dataset.canDownload = '';

// The home page's "Continue listening" has its room from the first paint.
if (readSaved('member:unfinished') ?? readSaved('unfinished')) root.dataset.unfinished = '';

applyDataSaver(wantsDataSaver());
shrinkLazyPictures();
listenForFirstTap();

// When the page itself was slow to come, pictures under the hero wait (see Hero.astro), so that
// a listener's first tap has the link to itself.
const SLOW_PAGE_MS = 400;
const HOLD_MS = 3500;
if (performance.now() > SLOW_PAGE_MS) {
  root.dataset.holding = '';
  const release = () => delete root.dataset.holding;
  for (const type of ['scroll', 'playing'])
    addEventListener(type, release, { capture: true, once: true });
  setTimeout(release, HOLD_MS);
}
