import { createProgram } from '../support/api-content.ts';
import { UNTRUSTED_HOST } from '../support/browser.ts';
import { actAs, expect, expectSound, fillIn, press, test } from './fixtures.ts';

test('a host broadcasts from the browser through a drop, and the recording plays', async ({
  page,
  stranger,
  member,
  link,
}) => {
  const program = await createProgram(member, { kind: 'radio' });
  const onAir = async () =>
    (await member.get('/api/live')).body.sources.find((each) => each.program_id === program.id);
  const status = page.getByRole('region', { name: 'Status' });
  await actAs(page, member);
  await page.goto(`${link.origin}/programs/${program.id}/studio`);

  await page.getByLabel('Line input').check();
  await press(page, 'Turn on the input');
  await expect(page.getByRole('meter')).not.toHaveAttribute('aria-valuenow', '-60');
  await fillIn(page, { 'Show title': 'Small Hours' });
  await press(page, 'Go live');
  await expect(status).toContainText('On air');
  await expect(status).toBeFocused();
  await fillIn(page, { 'Now playing': 'Café <b>Trio</b>' });
  await press(page, 'Update');
  await expect.poll(onAir).toMatchObject({ title: 'Small Hours', now_playing: 'Café <b>Trio</b>' });
  const { id } = await onAir();

  const second = await page.context().newPage();
  await second.goto(page.url());
  await expect(second.getByRole('region', { name: 'On air now' })).toContainText('Small Hours');
  await second.close();

  await stranger.goto('/live');
  await press(stranger, 'Play: Small Hours');
  await expectSound(stranger);
  await expect(status).toContainText('1 listener');

  link.cut();
  await expect(status).toContainText('Reconnecting');
  link.mend();
  await expect(status).toContainText('On air');
  expect(await onAir()).toMatchObject({ id, listeners: 1 });

  const warning = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await page.getByRole('link', { name: program.title, exact: true }).click({ noWaitAfter: true });
  await warning;

  await press(page, 'End show');
  await press(page, 'End it now');
  await expect(page.getByText('Your show has ended')).toBeVisible();
  await expect(status).toBeFocused();
  await expect.poll(onAir).toBeUndefined();

  const episodes = async () =>
    (await member.get(`/api/episodes?program_id=${program.id}`)).body.data;
  await expect.poll(episodes).toMatchObject([{ status: 'draft' }]);
  const path = `/episodes/${(await episodes())[0].id}`;
  await page.goto(`/programs/${program.id}/manage`);
  await expect(page.getByRole('link', { name: 'Review and publish it' })).toHaveAttribute(
    'href',
    `${path}/edit`,
  );
  await page.goto(path);
  await press(page, /^Play/);
  await expectSound(page);
});

test('without https the studio says so, and points to the guide', async ({
  page,
  member,
  site,
}) => {
  const program = await createProgram(member, { kind: 'radio' });
  const url = `http://${UNTRUSTED_HOST}:${site.port}`;
  await page.context().addCookies([{ name: 'auth-token', value: member.token, url }]);
  await page.goto(`${url}/programs/${program.id}/studio`);
  await expect(page.getByRole('alert')).toContainText('The studio needs https');

  await page.getByRole('link', { name: 'broadcast with an encoder' }).click();
  await expect(page.getByRole('heading', { name: 'BUTT' })).toBeInViewport();
});
