import { parseConfig, StartError, type Config, type Settings } from '../../api/platform/config.ts';

// Naming what is kept, not what is dropped, shuts out any later setting that points at real data.
const KEPT_SETTINGS = [
  'HOST',
  'PORT',
  'LIVE_HOST',
  'LIVE_PORT',
  'SITE_URL',
  'TRUSTED_PROXIES',
  'FETCH_HOSTS',
  'RATE_LIMITS',
  'DISK_RESERVE_MB',
  'LOG_LEVEL',
];

/** The operator's way of listening, with none of their data, mail server or admin. */
export function demoConfig(settings: Settings): Config {
  const kept = Object.fromEntries(KEPT_SETTINGS.map((name) => [name, settings[name]]));
  const config = parseConfig({ ...kept, DATA_DIR: settings.DEMO_DATA_DIR || 'demo-data' });
  // Even an empty one: the real site would later start with an admin whose password is public.
  if (config.dataDir === parseConfig({ DATA_DIR: settings.DATA_DIR }).dataDir) {
    throw new StartError(
      `${config.dataDir} is your site's own data folder. Set DEMO_DATA_DIR to another one.`,
    );
  }
  return config;
}
