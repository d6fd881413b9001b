import type { Config } from '../../api/platform/config.ts';

type HeaderList = [name: string, value: string][];

/** For all that is not a page. Opened in a tab, a file may show or play itself, and nothing more. */
const INERT_POLICY =
  "default-src 'none'; img-src 'self'; media-src 'self'; style-src 'unsafe-inline'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/** Any page may turn into the studio without loading anew, so each may ask for the microphone. */
const PERMISSIONS = 'microphone=(self), camera=(), geolocation=()';

/** It redirects to the audio, so a player on another site may be given it. */
const AUDIO_CALL = /^\/api\/episodes\/[^/]+\/audio$/;

/** Each kind of address has its list. An answer may replace a header with a stricter one. */
export function securityHeaders({ siteUrl }: Config) {
  const everywhere: HeaderList = [
    ['x-content-type-options', 'nosniff'],
    ['referrer-policy', 'same-origin'],
  ];
  if (siteUrl.startsWith('https:'))
    everywhere.push(['strict-transport-security', 'max-age=31536000']);

  const inert = (readers: string): HeaderList => [
    ...everywhere,
    ['content-security-policy', INERT_POLICY],
    ['cross-origin-resource-policy', readers],
  ];
  const calls = inert('same-origin');
  // Other sites play our audio and show our covers.
  const published = inert('cross-origin');
  // Pages bring their own policy. Scripts get none, since a worker would run under it.
  const pages: HeaderList = [...everywhere, ['permissions-policy', PERMISSIONS]];

  return (path: string, isForApi: boolean) => {
    if (isForApi) return path.startsWith('/api/') && !AUDIO_CALL.test(path) ? calls : published;
    return path.startsWith('/_astro/') ? everywhere : pages;
  };
}
