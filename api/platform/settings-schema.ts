// Every setting, and what it accepts. Each error completes the sentence "NAME must be …".
import { isIP } from 'node:net';
import { z } from 'zod';
import { bucketUrl } from './storage/settings.ts';

const wholeNumber = (accepted: string, max = Number.MAX_SAFE_INTEGER) =>
  z.coerce.number({ error: accepted }).int().min(0).max(max);

const origin = z
  .url({ protocol: /^https?$/, abort: true, error: 'an address such as https://radio.example.org' })
  .refine((value) => new URL(value).pathname === '/', 'an address with no path')
  .transform((value) => new URL(value).origin);

function isPeer(entry: string) {
  if (['loopback', 'uniquelocal'].includes(entry)) return true;
  const [, address = entry, prefixBits = 1] = /^(.*)\/([1-9]\d*)$/.exec(entry) ?? [];
  const family = isIP(address);
  return family !== 0 && Number(prefixBits) <= (family === 4 ? 32 : 128);
}

const listenAddress = z
  .string()
  .refine(
    (value) => isIP(value) !== 0 || /^(?![\d.]+$)[\w.-]+$/.test(value),
    'an IP address such as 127.0.0.1 or 0.0.0.0, or a host name, with no scheme or port',
  );

/** A "/", "?" or "#" in a password cuts the address there, and the rest could reach the log. */
function hasWholeLogin(value: string) {
  // PostgreSQL's sockets have a user but no host.
  const url = URL.parse(value.replace('@/', '@socket/'));
  return url !== null && !url.hash && !/^[^=]*@/.test(url.pathname + url.search);
}

const serviceUrl = (start: RegExp, accepted: string) =>
  z
    .string()
    .regex(start, { error: accepted, abort: true })
    .refine(
      hasWholeLogin,
      'scheme://user:password@host:port, with "/", "?" and "#" in the password as %2F, %3F and %23',
    );

export const settingsSchema = z
  .object({
    HOST: listenAddress.default('127.0.0.1'),
    PORT: wholeNumber('a port number from 0 to 65535', 65_535).default(4321),
    SITE_URL: origin.optional(),
    LIVE_HOST: listenAddress.optional(),
    LIVE_PORT: wholeNumber('a port number from 0 to 65535', 65_535).optional(),
    LIVE_GRACE_SECONDS: wholeNumber('a whole number of seconds, up to 600', 600).default(30),
    LIVE_SILENCE_SECONDS: wholeNumber('a whole number of seconds, from 1 to 600', 600)
      .min(1)
      .default(10),
    LIVE_RELAY_URL: origin.optional(),
    FFMPEG_PATH: z.string().default('ffmpeg'),
    API_URL: z
      .string()
      .transform((value) => value.replace(/\/api\/?$/, ''))
      .pipe(origin)
      .optional(),
    INTERNAL_URL: origin.optional(),
    DATA_DIR: z
      .string()
      .regex(/^(?![~"']|\$[{A-Z])/, 'a plain path, with no "~", variable or quotes')
      .default('data'),
    DATABASE_URL: serviceUrl(
      /^postgres(ql)?:\/\//,
      'a postgres:// address, or unset for SQLite',
    ).optional(),
    S3_URL: bucketUrl.optional(),
    S3_ACCESS_KEY: z
      .string()
      .regex(/^[!-~]+$/, 'a key with no spaces')
      .optional(),
    S3_SECRET_KEY: z.string().optional(),
    S3_REGION: z
      .string()
      .regex(/^[\w-]+$/, 'a region such as eu-central-1')
      .default('us-east-1'),
    S3_PUBLIC_URL: origin.optional(),
    S3_CDN_URL: origin.optional(),
    SMTP_URL: serviceUrl(/^smtps?:\/\/[^/]/i, 'an smtp:// or smtps:// address').optional(),
    MAIL_FROM: z.email('an e-mail address, with no name before it').optional(),
    ADMIN_EMAIL: z.email('an e-mail address').optional(),
    ADMIN_PASSWORD: z.string({ error: '8 to 200 characters long' }).min(8).max(200).optional(),
    SECRET_KEY: z.string().min(32, 'at least 32 characters long').optional(),
    TRUSTED_PROXIES: z
      .string()
      .transform((list) => list.split(',').map((entry) => entry.trim()))
      .refine((list) => list.every(isPeer), 'IP addresses, subnets, "loopback" or "uniquelocal"')
      .default([]),
    FETCH_HOSTS: z
      .string()
      .transform((list) => list.toLowerCase().match(/[^\s,]+/g) ?? [])
      .refine((hosts) => !/[/*]/.test(hosts.join()), 'host names, with no scheme, path or "*"')
      .optional(),
    OUTSIDE_DOWNLOADS: z.enum(['on', 'off'], '"on" or "off"').default('on'),
    RATE_LIMITS: z.enum(['on', 'off'], '"on" or "off"').default('on'),
    MEMBER_QUOTA_MB: wholeNumber('a whole number of megabytes').default(10_240),
    DISK_RESERVE_MB: wholeNumber('a whole number of megabytes').default(512),
    METRICS_TOKEN: z
      .string()
      .regex(/^[!-~]{16,}$/, 'at least 16 ASCII characters, with no space')
      .optional(),
    MONITOR_PORT: wholeNumber('a port number from 1 to 65535', 65_535).min(1).optional(),
    IDLE_TIMEOUT_SECONDS: wholeNumber('a whole number of seconds, from 1 to 3600', 3600)
      .min(1)
      .default(120),
    LOG_LEVEL: z
      .enum(['http', 'info', 'warn', 'error', 'silent'], 'http, info, warn, error or silent')
      .optional(),
  })
  .refine((all) => !all.S3_URL === !all.S3_ACCESS_KEY && !all.S3_URL === !all.S3_SECRET_KEY, {
    path: ['S3_URL, S3_ACCESS_KEY and S3_SECRET_KEY'],
    error: 'set together',
  })
  .refine((settings) => settings.S3_URL ?? !(settings.S3_PUBLIC_URL ?? settings.S3_CDN_URL), {
    path: ['S3_PUBLIC_URL and S3_CDN_URL'],
    error: 'unset without S3_URL',
  })
  .refine((settings) => !settings.ADMIN_EMAIL === !settings.ADMIN_PASSWORD, {
    path: ['ADMIN_EMAIL and ADMIN_PASSWORD'],
    error: 'set together',
  })
  .refine((settings) => !settings.LIVE_PORT || settings.LIVE_PORT !== settings.PORT, {
    path: ['LIVE_PORT'],
    error: 'another port than PORT',
  });

export const SETTING_NAMES = Object.keys(settingsSchema.shape);
