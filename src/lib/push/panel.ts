// The switch in the notification settings. Its words are in PushPanel.astro.
import { ApiError } from '../api/error.ts';
import { isIos } from '../app/device.ts';
import { loadApp } from '../page/app-loader.ts';
import { $session } from '../session.ts';
import { isSupported, isWantedBy, subscribe, turnOff, turnOn } from './subscription.ts';

const WORKER_MS = 20_000;

export type PanelState = 'insecure' | 'home-screen' | 'unsupported' | 'denied' | 'off' | 'on';

function currentState(): PanelState {
  if (!isSecureContext) return 'insecure';
  if (!isSupported()) {
    const isInTab = !matchMedia('(display-mode: standalone)').matches;
    return isIos() && isInTab ? 'home-screen' : 'unsupported';
  }
  if (Notification.permission === 'denied') return 'denied';
  const isOn = Notification.permission === 'granted' && isWantedBy($session.get()?.id ?? null);
  return isOn ? 'on' : 'off';
}

function worker() {
  void loadApp();
  const late = new Promise<never>((_, reject) => setTimeout(reject, WORKER_MS));
  return Promise.race([navigator.serviceWorker.ready, late]);
}

async function askAndTurnOn() {
  // Safari prompts only if this is the first thing that the tap does.
  const permission = await Notification.requestPermission();
  const member = $session.get();
  if (permission === 'granted' && member) await turnOn(await worker(), member.id);
}

const explain = (error: unknown) =>
  error instanceof ApiError
    ? error.message
    : 'This browser could not reach its push service. Check the connection and try again. Private windows have no push, and some browsers have it switched off in their privacy settings.';

export function startPanel(panel: HTMLElement) {
  const button = panel.querySelector('button');
  const fault = panel.querySelector<HTMLElement>('[data-fault]');
  const faultText = fault?.querySelector('p');
  if (!button || !fault || !faultText) return;

  const show = () => {
    const state = currentState();
    for (const part of panel.querySelectorAll<HTMLElement>('[data-state]'))
      part.hidden = part.dataset.state !== state;
    button.hidden = state !== 'on' && state !== 'off';
    button.textContent = state === 'on' ? 'Turn off' : 'Turn on';
    button.classList.toggle('primary', state === 'off');
  };
  const showFault = (error: unknown) => {
    faultText.textContent = explain(error);
    fault.hidden = false;
  };

  button.onclick = async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = 'true';
    fault.hidden = true;
    await (currentState() === 'on' ? turnOff() : askAndTurnOn()).catch(showFault);
    button.ariaBusy = null;
    show();
  };
  show();
  if (currentState() === 'on') worker().then(subscribe).catch(showFault);
}
