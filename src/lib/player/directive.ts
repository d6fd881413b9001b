import type { ClientDirective } from 'astro';

/** `client:sound`: hydrates once the player has something to show, so React never delays sound. */
const sound: ClientDirective = (load, _options, island) => {
  // Astro keeps the attribute until it has hydrated, so a load that failed is tried again.
  function hydrate() {
    if (island.hasAttribute('ssr')) void load().then((mount) => mount());
  }
  if ('player' in document.documentElement.dataset) hydrate();
  addEventListener('skywave:player', hydrate);
};

export default sound;
