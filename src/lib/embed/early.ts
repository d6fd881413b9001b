// Inlined in an embed's head. Unlike a page's, it leaves the theme to the address and the device.
import { applyDataSaver, wantsDataSaver } from '../data-saver/choice.ts';
import { listenForFirstTap } from '../player/first-tap.ts';

document.documentElement.dataset.scripted = '';
applyDataSaver(wantsDataSaver());
listenForFirstTap();
