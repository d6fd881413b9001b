import { findAddressChange, presentAccount, requireUser } from '../../accounts/index.ts';
import { getNotificationChoices } from '../../notifications/index.ts';
import type { Viewer } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/index.ts';
import { jsonText, storedEntry, textEntry, type ZipEntry } from '../../platform/zip.ts';
import { listPushDevices } from '../../push/index.ts';
import {
  administration,
  blocks,
  comments,
  follows,
  likes,
  moderation,
  positions,
  queue,
  reports,
} from './activity.ts';
import { picturePath, picturesOf } from './pictures.ts';
import { jsonList, type Section } from './section.ts';
import { broadcasts, episodes, posts, programs } from './works.ts';

/** Each becomes a JSON file of its name. */
// prettier-ignore
const SECTIONS: Record<string, Section> = {
  programs, episodes, broadcasts, posts, comments, likes, follows, blocks, reports,
  positions, queue,
  moderation, administration,
};

const readme = (siteUrl: string) => `Your data from ${siteUrl}

account.json is your account, and each other JSON file is one list. Times are in UTC.
Other people's episodes, programs and names are given by id alone if they are no longer public.
pictures/ holds your avatar and the pictures of your posts, if you have any.

Audio is not in here. Each program's audio, art, chapters and transcripts are in that program's
archive, which its owner downloads while signed in: see archive_url in programs.json.
`;

export async function* downloadEntries(
  platform: Platform,
  viewer: Viewer,
): AsyncGenerator<ZipEntry> {
  const { db, config, storage } = platform;
  const user = await requireUser(db, viewer.id);
  const account = {
    ...presentAccount(user),
    avatar: user.avatar_id && picturePath('avatar'),
    pending_email: (await findAddressChange(db, user.id)).pending?.email ?? null,
    notification_choices: await getNotificationChoices(db, user.id),
    push_devices: await listPushDevices(db, user.id),
  };
  yield textEntry('README.txt', readme(config.siteUrl));
  yield textEntry('account.json', jsonText(account));
  for (const [name, section] of Object.entries(SECTIONS)) {
    yield textEntry(`${name}.json`, jsonList(section(platform, viewer)));
  }
  for await (const { path, key } of picturesOf(db, user)) {
    // A picture may have been deleted since the download began.
    const entry = await storedEntry(storage, path, key);
    if (entry) yield entry;
  }
}
