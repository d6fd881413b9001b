import { readSaved } from '../device-storage.ts';
import { $installOffer, $isSettled } from '../page/app-loader.ts';
import { scriptLoader } from '../page/script-loader.ts';
import { isInstalled, isIos } from './device.ts';
import panelSrc from './install-panel.ts?chunk-url';

export const HIDE_KEY = 'hide-install';

export function mayInvite() {
  const isPossible = isIos() ? $isSettled.get() : $installOffer.get() !== null;
  return isPossible && !isInstalled() && readSaved(HIDE_KEY) !== 'true';
}

export function startInstallPrompt() {
  const loadPanel = scriptLoader(panelSrc);
  const loadIfDue = () => void (mayInvite() && loadPanel());
  $installOffer.subscribe(loadIfDue);
  $isSettled.listen(loadIfDue);
  document.addEventListener('astro:after-swap', loadIfDue);
  addEventListener('appinstalled', () => $installOffer.set(null));
}
