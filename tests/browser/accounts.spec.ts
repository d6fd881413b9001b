import { PASSWORD } from '../support/server.ts';
import { actAs, expect, fillIn, press, test } from './fixtures.ts';

for (const javaScriptEnabled of [true, false]) {
  test.describe(`with JavaScript ${javaScriptEnabled ? 'on' : 'off'}`, () => {
    test.use({ javaScriptEnabled });

    test('a visitor registers, signs in, enters the code and reaches the page they wanted', async ({
      page,
      site,
    }) => {
      const [handle, email] = [`new-${javaScriptEnabled}`, `new-${javaScriptEnabled}@example.org`];
      await page.goto('/programs/create');
      await page.getByRole('link', { name: 'Create an account' }).click();
      await fillIn(page, { Handle: 'no way', 'E-mail address': 'nope', Password: 'short' });
      await press(page, 'Create account');

      await expect(page.getByLabel('Your name')).toHaveAccessibleDescription(
        'This field is required',
      );
      await expect(page.getByText('The space character is not allowed')).toBeVisible();
      await expect(page.getByText('Please enter a valid email')).toBeVisible();
      await expect(page.getByText('You must enter a minimum of 8 characters')).toBeVisible();
      await expect(page.getByLabel('E-mail address')).toHaveValue('nope');

      await fillIn(page, {
        'Your name': 'Sample Newcomer',
        Handle: handle,
        'E-mail address': email,
        Password: PASSWORD,
      });
      await press(page, 'Create account');
      await expect(page.getByText('Your account is ready')).toBeVisible();
      await expect(page.getByLabel('E-mail address')).toHaveValue(javaScriptEnabled ? email : '');
      await expect(page.getByRole('link', { name: 'Create an account' })).toHaveCount(0);
      await fillIn(page, { 'E-mail address': email, Password: PASSWORD });
      await press(page, 'Sign in');

      await expect(page.getByText('This site does not send e-mail')).toBeVisible();
      await expect(page.getByText('We sent')).toHaveCount(0);
      await site.mailTo(email);
      await press(page, 'Make a new link and code');
      await expect(page.getByText('replace the earlier ones')).toBeVisible();
      await fillIn(page, { 'Six-digit code': (await site.mailTo(email, 2)).code });
      await press(page, 'Confirm my address');
      await page.getByRole('link', { name: 'Continue' }).click();
      await expect(page).toHaveURL('/programs/create');
    });

    test('a member resets a forgotten password, which ends their other login', async ({
      page,
      site,
    }) => {
      const member = await site.addMember({ verified: false });
      const { email } = member.user;
      await site.mailTo(email);
      await page.goto('/forgot-password');
      await fillIn(page, { 'E-mail address': email });
      await press(page, 'Get a reset link');
      await expect(page.getByText("the link is in the server's log")).toBeVisible();

      const { link } = await site.mailTo(email, 2);
      await page.goto(link);
      await fillIn(page, { 'New password': 'another long one' });
      await press(page, 'Change my password');
      await expect(page.getByText('Your password is changed')).toBeVisible();
      expect((await member.get('/api/user')).status).toBe(401);

      expect((await page.goto(link))?.status()).toBe(200);
      await expect(page.getByText('This link has expired or was already used')).toBeVisible();

      await page.goto('/login');
      await fillIn(page, { 'E-mail address': email, Password: PASSWORD });
      await press(page, 'Sign in');
      await expect(page.getByText('The e-mail address or password is wrong')).toBeVisible();
      await fillIn(page, { Password: 'another long one' });
      await press(page, 'Sign in');
      await expect(page.getByLabel('Account')).toBeVisible();
    });
  });
}

test('the handle is checked while it is typed', async ({ page }) => {
  await page.goto('/register');
  await fillIn(page, { Handle: 'Admin' });
  await expect(page.getByText('This handle is already taken')).toBeVisible();
  await fillIn(page, { Handle: 'someone-new' });
  await expect(page.getByText('This handle is available')).toBeVisible();
});

test('the mailed link confirms an address, once', async ({ page, site }) => {
  const member = await site.addMember({ verified: false });
  const { link } = await site.mailTo(member.user.email);
  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'Address confirmed' })).toBeVisible();
  expect((await member.get('/api/user')).body.email_verified).toBe(true);
  await page.goto(link);
  await expect(page.getByText('This link has expired or was already used')).toBeVisible();
});

test('guards send each visitor where they belong', async ({ page, site }) => {
  await page.goto('/episodes/create?from=here');
  await expect(page).toHaveURL('/login?next=%2Fepisodes%2Fcreate%3Ffrom%3Dhere');
  await actAs(page, await site.addMember({ verified: false }));
  await page.goto('/episodes/create');
  await expect(page).toHaveURL('/verify-notice?next=%2Fepisodes%2Fcreate');
  await page.goto('/register');
  await expect(page).toHaveURL('/');
});

test('a login that the API refuses is forgotten', async ({ page }) => {
  await actAs(page, { token: 'ended-long-ago' });
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Sign in' })).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);
});

test('a post without the CSRF token changes nothing', async ({ page, member }) => {
  await actAs(page, member);
  await page.goto('/');
  const response = await page.request.post('/logout', { form: { _csrf: 'guessed' } });
  expect(response.status()).toBe(403);
  expect(await response.text()).toContain('This form has expired');
  expect((await member.get('/api/user')).status).toBe(200);
});
