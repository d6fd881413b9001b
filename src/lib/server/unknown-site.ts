import type { Site } from '../api/types.ts';

/** For pages made without the API: the shell at build time, and the error page when it is away. */
export const UNKNOWN_SITE: Site = {
  name: 'Skywave',
  description: '',
  logo: null,
  registration_open: true,
  programs_need_approval: false,
  url: '',
  mail_delivery: 'outbox',
  outside_downloads: false,
  needs_setup: false,
  content_version: '',
};
