import { savesData } from './choice.ts';

/** Leaves the browser only the smaller half of each picture's sizes. They are listed smallest first. */
export function shrinkPictures(page: Document, selector: string) {
  if (!savesData()) return;
  for (const picture of page.querySelectorAll<HTMLImageElement>(`${selector}:not([data-small])`)) {
    const sizes = picture.srcset.split(',');
    picture.dataset.small = '';
    if (!picture.currentSrc) picture.srcset = sizes.slice(0, Math.max(1, sizes.length / 2)).join();
  }
}

/** As the page is parsed. By then a picture that is not lazy has been asked for. */
export const shrinkLazyPictures = () =>
  new MutationObserver(() => shrinkPictures(document, '[srcset][loading]')).observe(document, {
    childList: true,
    subtree: true,
  });
