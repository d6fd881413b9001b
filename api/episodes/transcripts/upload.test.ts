import { expect, test } from 'vitest';
import { bodyOf, createEpisode, openSite } from '../../../tests/support/api.ts';
import { standardize } from './standardize.ts';

const VTT = 'WEBVTT\n\n00:00:01.000 --> 00:00:02.000\nCafé\n';
const SRT = '1\n00:00:01,000 --> 00:00:02,000\nCafé\n';

test.each([
  ['SRT from Windows', Buffer.from(SRT.replaceAll('\n', '\r\n'), 'latin1'), SRT],
  ['UTF-16', Buffer.from(`\ufeff${SRT}`, 'utf16le'), SRT],
  [
    'WebVTT with commas',
    'WEBVTT\n\n00:01,000 --> 00:02,000\n1,5',
    'WEBVTT\n\n00:01.000 --> 00:02.000\n1,5\n',
  ],
  ['WebVTT without its first line', '00:01.000 --> 00:02.000\nCafé', VTT],
  ['WebVTT with short times', 'WEBVTT\n\n0:01.0 -> 0:02\nCafé', VTT],
  ['SRT without numbers', SRT.slice(2), VTT],
  ['SRT with short times', '1\n0:00:01,0 --> 0:00:02,0\nCafé', VTT],
  [
    "Whisper's JSON",
    '{"text":" Hi.","segments":[{"id":0,"start":1.5,"end":2,"text":" Hi.","tokens":[7]}]}',
    '{"version":"1.0.0","segments":[{"startTime":1.5,"endTime":2,"body":"Hi."}]}',
  ],
])('%s is stored as apps expect it', (_, file, text) => {
  expect(standardize(Buffer.from(file), 'en')).toMatchObject({ text });
});

test.each([
  ['', 'empty'],
  ['%PDF-1.7', 'not a text file'],
  ['WEBVTT', 'no words'],
  ['{"segments":[{"bo', 'JSON is damaged'],
  ['Only words.', 'when each line starts'],
])('%j is refused with its cause', (file, cause) => {
  expect(standardize(Buffer.from(file), 'en').fault).toContain(cause);
});

test('a transcript joins the feed and the sitemap, outlasts a bad file, and is removed', async () => {
  const site = await openSite();
  const ada = await site.member('ada');
  const { id, program_id } = await createEpisode(ada);
  const path = `/api/episodes/${id}/transcript`;
  const feed = async () => (await site.guest.get(`/programs/${program_id}/feed.xml`)).text;
  await feed();

  const { files } = bodyOf(await ada.post(path, { file: Buffer.from(`${SRT}\n`.repeat(2000)) }));
  expect((await ada.post(path, { file: Buffer.from('Only words.') })).status).toBe(422);
  expect(await feed()).toContain(`url="${files[0].url}" type="application/x-subrip"`);
  expect((await site.guest.get('/sitemap.xml')).text).toContain(`/episodes/${id}/transcript<`);

  await ada.delete(path);
  expect(await feed()).not.toContain('<podcast:transcript');
  expect((await site.guest.get(new URL(files[0].url).pathname)).status).toBe(404);
});
