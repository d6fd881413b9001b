import type { ClientDirective } from 'astro';

/** `client:sound`: hydrates once the player has something to show, so React never delays sound. */
const sound: ClientDirective = (load) => {
  const hydrate = () => void load().then((mount) => mount());
  if ('player' in document.documentElement.dataset) hydrate();
  else addEventListener('skywave:player', hydrate, { once: true });
};

export default sound;
