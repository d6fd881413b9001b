// The invitation to install. It starts on loading, which ./install.ts decides.
import { save } from '../device-storage.ts';
import { $installOffer, $isSettled } from '../page/app-loader.ts';
import { isIos } from './device.ts';
import css from './install.css?inline';
import { HIDE_KEY, mayInvite } from './install.ts';
import { createPanel, iconHtml } from './markup.ts';
import { siteName } from './shell.ts';

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
  userChoice: Promise<{ outcome: 'accepted' | 'dismissed' }>;
}

const INTRODUCTION = `
  <img width="48" height="48" alt="">
  <div>
    <h2 data-text="title"></h2>
    <p class="muted">Open it from your home screen, even with no network.</p>
  </div>`;

const BUTTONS = `
  <div class="row">
    <button class="button" name="dismiss">Not now</button>
    <button class="button primary" name="install">Install</button>
  </div>`;

const IOS_STEPS = `
  <ol>
    <li>Tap ${iconHtml('share')} <b>Share</b>. It may be under ${iconHtml('more')} More.</li>
    <li>Choose <b>Add to Home Screen</b>, then <b>Add</b>.</li>
  </ol>
  <div class="row"><button class="button" name="dismiss">Got it</button></div>`;

let panel: HTMLElement | undefined;
let isDismissed = false;

function dismiss() {
  isDismissed = true;
  save(HIDE_KEY, 'true');
  show();
}

async function install() {
  const offer = $installOffer.get() as InstallOffer;
  // An offer can be used only once.
  $installOffer.set(null);
  await offer.prompt();
  if ((await offer.userChoice).outcome === 'dismissed') dismiss();
}

/** It stays out of sight until the page's main Play button has been scrolled past it. */
function keepClearOfPlay() {
  if (!panel) return;
  const play = document.querySelector('.hero [data-track]')?.getBoundingClientRect();
  const { top, left } = panel.getBoundingClientRect();
  panel.classList.toggle('waiting', play !== undefined && play.bottom > top && play.right > left);
}

function show() {
  panel?.remove();
  if (isDismissed || !mayInvite()) return;

  const title = `Install ${siteName()}`;
  panel = createPanel(INTRODUCTION + (isIos() ? IOS_STEPS : BUTTONS), css, { title });
  Object.assign(panel, { className: 'install', ariaLabel: title });
  const icon = document.querySelector<HTMLLinkElement>('link[rel=icon]')?.href ?? '';
  panel.querySelector('img')?.setAttribute('src', icon);
  panel.querySelector('[name=dismiss]')?.addEventListener('click', dismiss);
  panel
    .querySelector('[name=install]')
    ?.addEventListener('click', () => void install().catch(console.warn));
  document.body.append(panel);
  keepClearOfPlay();
}

$installOffer.subscribe(show);
$isSettled.listen(show);
document.addEventListener('astro:after-swap', show);
addEventListener('storage', ({ key }) => key === HIDE_KEY && show());
for (const type of ['scroll', 'resize', 'skywave:player']) addEventListener(type, keepClearOfPlay);
