// Inlined in every page and embed, since the first tap and the first pictures depend on it.
import { readSaved } from '../device-storage.ts';

export const DATA_SAVER_KEY = 'data-saver';

/** Only Chromium tells. */
interface Connection extends EventTarget {
  saveData?: boolean;
  type?: string;
  effectiveType?: string;
}

export const connection = () => (navigator as { connection?: Connection }).connection;

/** The listener's choice, or else what suits the link. */
export function wantsDataSaver() {
  const choice = readSaved(DATA_SAVER_KEY);
  if (choice) return choice === 'on';
  const { saveData, type, effectiveType = '' } = connection() ?? {};
  return saveData === true || type === 'cellular' || /[23]g/.test(effectiveType);
}

/** The root holds the state, where the inline script and all later ones find it. */
export const savesData = () => document.documentElement.hasAttribute('data-saver');

export const applyDataSaver = (isOn: boolean) =>
  document.documentElement.toggleAttribute('data-saver', isOn);
