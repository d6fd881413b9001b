import { $theme } from '../theme/store.ts';

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export const isIos = () =>
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (navigator.userAgent.includes('Macintosh') && navigator.maxTouchPoints > 1);

const isSafari = () =>
  navigator.userAgent.includes('Safari') &&
  !/CriOS|FxiOS|EdgiOS|OPiOS|OPT\/|GSA\/|DuckDuckGo|Ddg\//.test(navigator.userAgent);

/** On iOS we know how to install only from Safari, so in any other browser there is no more to do. */
export const isInstalled = () =>
  matchMedia('(display-mode: standalone)').matches || (isIos() && !isSafari());

/** Newer versions of iOS report the volume that was set, and still ignore it. */
const ignoresVolume = () => isIos() || Object.assign(new Audio(), { volume: 0.5 }).volume !== 0.5;

function paintSystemBar() {
  const { backgroundColor } = getComputedStyle(document.body);
  for (const meta of document.querySelectorAll<HTMLMetaElement>('meta[name=theme-color]'))
    meta.content = backgroundColor;
}

export function fitDevice() {
  document.documentElement.toggleAttribute('data-fixed-volume', ignoresVolume());
  $theme.subscribe(paintSystemBar);
  document.addEventListener('astro:after-swap', paintSystemBar);
}
