import { createProgram } from '../support/api-content.ts';
import { UNTRUSTED_HOST } from '../support/browser.ts';
import { actAs, expect, expectSound, fillIn, press, test } from './fixtures.ts';

test('a host broadcasts from the browser through a drop, and the recording plays', async ({
  page,
  context,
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
  await fillIn(page, { 'Now playing': 'Café <b>Trio</b>' });
  await press(page, 'Update');
  await expect.poll(onAir).toMatchObject({ title: 'Small Hours', now_playing: 'Café <b>Trio</b>' });
  const { id } = await onAir();

  const listener = await context.newPage();
  await listener.goto('/live');
  await press(listener, 'Play: Small Hours');
  await expectSound(listener);
  await expect(status).toContainText('1 listener');

  link.cut();
  await expect(status).toContainText('Reconnecting');
  link.mend();
  await expect(status).toContainText('On air');
  expect(await onAir()).toMatchObject({ id, listeners: 1 });

  const warning = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await page.getByRole('link', { name: 'Broadcast', exact: true }).click({ noWaitAfter: true });
  await warning;

  await press(page, 'End show');
  await press(page, 'End it now');
  await expect(page.getByText('Your show has ended')).toBeVisible();
  await expect.poll(onAir).toBeUndefined();

  const episodes = async () =>
    (await member.get(`/api/episodes?program_id=${program.id}`)).body.data;
  await expect.poll(episodes).toMatchObject([{ status: 'draft' }]);
  await page.goto(`/episodes/${(await episodes())[0].id}`);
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
