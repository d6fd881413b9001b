/**
 * The worker answers this address from the device, and knows it at a glance, so that other audio
 * never passes through it. Where no worker runs, the API redirects it to the episode's audio.
 */
export const deviceSourceOf = (id = '') => `/api/episodes/${id}/audio?downloaded`;
