import { atom } from 'nanostores';
import { save } from '../device-storage.ts';
import { reload } from '../player/engine.ts';
import { audioElement } from '../player/first-tap.ts';
import { sourceOf } from '../player/source.ts';
import { $status, $track, isActive } from '../player/state.ts';
import { applyDataSaver, DATA_SAVER_KEY, savesData } from './choice.ts';

export const $savesData = atom(false);

/** What is playing changes files at once, and goes on from the same position. */
export function chooseDataSaver(isOn: boolean) {
  save(DATA_SAVER_KEY, isOn ? 'on' : 'off');
  $savesData.set(isOn);
  const track = $track.get();
  if (
    track?.dataSaver &&
    isActive($status.get()) &&
    audioElement().getAttribute('src') !== sourceOf(track)
  )
    reload();
}

const menuSwitch = () => document.querySelector<HTMLInputElement>('#data-saver');

function show() {
  applyDataSaver($savesData.get());
  const input = menuSwitch();
  if (input) input.checked = savesData();
}

export function startDataSaver() {
  $savesData.set(savesData());
  $savesData.subscribe(show);
  document.addEventListener('astro:after-swap', show);
  document.addEventListener('change', ({ target }) => {
    if (target === menuSwitch()) chooseDataSaver(!savesData());
  });
}
