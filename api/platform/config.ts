import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { causeOf } from './cause.ts';
import { settingsSchema } from './settings-schema.ts';
import { bucketSettings } from './storage/settings.ts';
import { MB, SECOND_MS } from './units.ts';

export type Settings = Record<string, string | undefined>;

/** The operator has to change something before Skywave can start; no stack trace helps them. */
export class StartError extends Error {}

/** Notepad may write a byte-order mark, and Windows PowerShell writes UTF-16. */
export const decodeSavedText = (file: Buffer) =>
  new TextDecoder(file[0] === 0xff ? 'utf-16' : 'utf-8').decode(file);

export function readEnvFile(): string {
  try {
    return existsSync('.env') ? decodeSavedText(readFileSync('.env')) : '';
  } catch (error) {
    throw new StartError(`${resolve('.env')} cannot be read. ${causeOf(error)}`);
  }
}

/** The environment, over the `.env` file of the current folder. */
export const readSettings = (): Settings => ({ ...parseEnv(readEnvFile()), ...process.env });

export function parseConfig(settings: Settings) {
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value?.trim()));
  const { data, error } = settingsSchema.safeParse(given);
  if (error) {
    const faults = error.issues.map(({ path, message }) => `${path.join()} must be ${message}.`);
    throw new StartError([...new Set(faults)].join('\n'));
  }

  const siteUrl = data.SITE_URL ?? `http://localhost:${data.PORT}`;
  return {
    host: data.HOST,
    port: data.PORT,
    siteUrl,
    live: {
      host: data.LIVE_HOST ?? data.HOST,
      port: data.LIVE_PORT ?? 8000,
      isPortChosen: data.LIVE_PORT !== undefined,
      graceMs: data.LIVE_GRACE_SECONDS * SECOND_MS,
      silenceMs: data.LIVE_SILENCE_SECONDS * SECOND_MS,
      relayUrl: data.LIVE_RELAY_URL,
    },
    ffmpegPath: data.FFMPEG_PATH,
    apiUrl: data.API_URL,
    internalUrl: data.INTERNAL_URL,
    dataDir: resolve(data.DATA_DIR),
    databaseUrl: data.DATABASE_URL,
    s3: bucketSettings(data),
    smtpUrl: data.SMTP_URL,
    mailFrom: data.MAIL_FROM ?? `no-reply@${new URL(siteUrl).hostname}`,
    admin:
      data.ADMIN_EMAIL && data.ADMIN_PASSWORD
        ? { email: data.ADMIN_EMAIL.toLowerCase(), password: data.ADMIN_PASSWORD }
        : undefined,
    secretKey: data.SECRET_KEY,
    trustedProxies: data.TRUSTED_PROXIES,
    fetchHosts: data.FETCH_HOSTS,
    outsideDownloads: data.OUTSIDE_DOWNLOADS === 'on',
    rateLimits: data.RATE_LIMITS === 'on',
    memberQuotaBytes: data.MEMBER_QUOTA_MB * MB,
    diskReserveBytes: data.DISK_RESERVE_MB * MB,
    metricsToken: data.METRICS_TOKEN,
    monitorPort: data.MONITOR_PORT,
    idleTimeoutMs: data.IDLE_TIMEOUT_SECONDS * SECOND_MS,
    logLevel: data.LOG_LEVEL,
  };
}

export type Config = ReturnType<typeof parseConfig>;
