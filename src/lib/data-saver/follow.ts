import { connection, DATA_SAVER_KEY, wantsDataSaver } from './choice.ts';
import { shrinkPictures } from './pictures.ts';
import { $savesData } from './switch.ts';

/** Follows the link and other tabs. Neither interrupts the sound: the next load takes the change. */
export function followDataSaver() {
  const decide = () => $savesData.set(wantsDataSaver());
  connection()?.addEventListener('change', decide);
  addEventListener('storage', ({ key }) => key === DATA_SAVER_KEY && decide());
  document.addEventListener('astro:before-swap', ({ newDocument }) =>
    shrinkPictures(newDocument, '[srcset]'),
  );
}
