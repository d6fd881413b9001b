import { createProgram } from '../support/api-content.ts';
import { PASSWORD } from '../support/server.ts';
import { actAs, expect, fillIn, press, test } from './fixtures.ts';

test.describe('with JavaScript off', () => {
  test.use({ javaScriptEnabled: false });

  test('someone with no account joins by a link, and the owner removes them', async ({
    page,
    site,
    member,
  }) => {
    const { id } = await createProgram(member, { kind: 'radio' });
    const follow = (name: string) => page.getByRole('main').getByRole('link', { name }).click();
    await actAs(page, member);
    await page.goto(`/programs/${id}/team`);
    await expect(page.getByText('This site sends no e-mail')).toBeVisible();
    await fillIn(page, { 'Who is it for?': 'Kay' });
    await press(page, 'Make an invitation link');
    const link = await page.getByRole('textbox', { name: 'Invitation link' }).inputValue();

    await page.context().clearCookies();
    await page.goto(link);
    await expect(page.getByText(/Sample Member .* invites you to host/)).toBeVisible();
    await follow('Create an account');
    const login = { 'E-mail address': 'kay@example.org', Password: PASSWORD };
    await fillIn(page, { 'Your name': 'Kay', Handle: 'kay', ...login });
    await press(page, 'Create account');
    await fillIn(page, login);
    await press(page, 'Sign in');
    await fillIn(page, { 'Six-digit code': (await site.mailTo('kay@example.org')).code });
    await press(page, 'Confirm my address');
    await follow('Continue');
    await press(page, 'Accept the invitation');
    await expect(page).toHaveURL(`/programs/${id}/manage?joined`);
    await expect(page.getByText('You are a host of this program now.')).toBeVisible();

    expect((await page.goto(link))?.status()).toBe(200);
    await expect(page.getByText('ask the person who invited you for a new one')).toBeVisible();
    expect(site.output()).not.toContain(link.split('/').at(-1));

    await actAs(page, member);
    await page.goto(`/programs/${id}/team`);
    await page.getByLabel('Remove Kay').click();
    await press(page, 'Remove from the team');
    await expect(page.getByText('The host is removed')).toBeVisible();
    await expect(page.getByText('@kay')).toHaveCount(0);
  });
});

test.describe('in Tokyo', () => {
  test.use({ timezoneId: 'Asia/Tokyo' });

  test('the owner sets a schedule, is warned of an overlap and sees their own time', async ({
    page,
    member,
  }) => {
    const rival = await createProgram(member, { kind: 'radio', title: 'Rival' });
    const slots = [{ weekday: 5, start: '17:00', end: '18:00' }];
    await member.post(`/api/programs/${rival.id}/schedule`, { time_zone: 'UTC', slots });
    const { id } = await createProgram(member, { kind: 'radio' });
    await actAs(page, member);
    await page.goto(`/programs/${id}/schedule`);

    await expect(page.getByLabel('Time zone')).toHaveValue('Asia/Tokyo');
    await page.getByLabel('Time zone').selectOption('Asia/Dubai');
    await press(page, 'Add a time');
    await expect(page.getByLabel('Monday')).toBeFocused();
    await press(page, 'Save schedule');
    await expect(page.getByText('Choose at least one day')).toBeVisible();
    await page.getByLabel('Friday').check();
    await fillIn(page, { From: '21:00', Until: '01:00' });
    await press(page, 'Save schedule');

    await expect(page.getByText('The schedule is saved')).toBeVisible();
    await expect(page.getByRole('status').getByRole('link', { name: 'Rival' })).toBeVisible();
    await expect(page.getByLabel('Friday')).toBeChecked();
    const shows = page.getByRole('listitem').filter({ hasText: '4 hr' });
    await expect(shows.first()).toContainText(/Sat,? \d+ \w+, 02:00 GMT\+9/);
    await expect(page.getByRole('link', { name: 'Add to calendar' })).toHaveAttribute(
      'href',
      `/programs/${id}/schedule.ics`,
    );

    await press(page, 'Remove Time 1');
    await press(page, 'Save schedule');
    await expect(shows).toHaveCount(0);
  });
});
