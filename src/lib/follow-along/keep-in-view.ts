/** About what the app bar and the player cover. */
const COVERED_PX = { top: 64, bottom: 130 };

function isInView(row: HTMLElement) {
  const { top, bottom } = row.getBoundingClientRect();
  return bottom > COVERED_PX.top && top < innerHeight - COVERED_PX.bottom;
}

/**
 * Gives the function to call with each new current row. The page scrolls along only while the
 * reader has the last one in view. Otherwise the button offers the way back.
 */
export function keepInView(returnButton: HTMLElement, signal: AbortSignal) {
  let current: HTMLElement | undefined;
  /** Until our own scrolling has ended, a row out of view is not the reader's doing. */
  let isMoving = false;

  const offerReturn = () => (returnButton.hidden = !current || isMoving || isInView(current));

  function show(row: HTMLElement) {
    const { top, height } = row.getBoundingClientRect();
    const glides = Math.abs(top) < innerHeight && !matchMedia('(prefers-reduced-motion)').matches;
    isMoving = glides && !isInView(row);
    row.scrollIntoView({
      block: height > innerHeight / 2 ? 'start' : 'center',
      behavior: glides ? 'smooth' : 'instant',
    });
  }

  function settle() {
    isMoving = false;
    offerReturn();
  }

  returnButton.addEventListener('click', () => current && show(current), { signal });
  addEventListener('scroll', offerReturn, { passive: true, signal });
  for (const event of ['scrollend', 'wheel', 'touchmove']) {
    addEventListener(event, settle, { passive: true, signal });
  }

  return (row: HTMLElement | undefined) => {
    const isFollowing = current ? isMoving || isInView(current) : scrollY === 0 && !location.hash;
    current = row;
    if (row && isFollowing) show(row);
    offerReturn();
  };
}
