import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';

test('a refusal is a problem document that names every faulty field', async () => {
  const visitor = await (await openSite()).browser();
  const { headers, body } = await visitor.post('/api/login', { email: 'ada' });

  expect(headers['content-type']).toBe('application/problem+json');
  expect(body).toEqual({
    type: 'about:blank',
    title: 'Unprocessable Entity',
    status: 422,
    detail: 'email: Please enter a valid email. password: This field is required.',
    errors: { email: ['Please enter a valid email'], password: ['This field is required'] },
  });
});

test.each([
  ['/register', 'name', ' \n ', 'This field is required'],
  ['/register', 'name', 'x'.repeat(81), 'You must enter a maximum of 80 characters'],
  ['/register', 'name', 7, 'Invalid format'],
  ['/register', 'email', '', 'This field is required'],
  ['/register', 'password', 'short', 'You must enter a minimum of 8 characters'],
  ['/register', 'user_id', 'ada!', 'The ! character is not allowed'],
  ['/verify-email', 'code', '12345a', 'This field can only contain numbers'],
  ['/verify-email', 'code', '12345', 'The length of the entered field is invalid'],
  ['/programs', 'genre', '', 'Please choose at least one value'],
  ['/programs', 'kind', 'podcast', 'Please choose one of: hosted, radio'],
  ['/programs', 'language', 'english', 'Give a language code, such as "en" or "pt-br"'],
  ['/programs', 'explicit', 'maybe', 'Invalid format'],
  ['/programs', 'explicit', 'constructor', 'Invalid format'],
  ['/dashboard/posts/delete', 'ids', [], 'Please choose at least one value'],
  [
    '/analytics/episode/any/progress',
    'parts',
    Array(21).fill(0),
    'Please choose at most 20 values',
  ],
  ['/episodes', 'season', 'two', 'This field can only contain numbers'],
  ['/episodes', 'season', '1.5', 'This field can only contain integer values'],
  ['/episodes', 'number', -1, 'The lowest value allowed is 0'],
  ['/episodes', 'published_at', '2030-01-01T10:00', 'Invalid format'],
])('%s tells what is wrong with %s (%#)', async (path, field, value, message) => {
  const ada = await (await openSite()).member();
  const { body } = await ada.post(`/api${path}`, { [field]: value });
  expect(body.errors[field]).toEqual([message]);
});

test('an address that names nothing is not found, whatever it holds', async () => {
  const site = await openSite();
  const ada = await site.member();
  for (const id of ['nothing', '%00', '%ff', '%', '%ed%a0%80', '..%2f..%2fsecret.key', "'--"]) {
    for (const path of ['/api', '/api/users', '/api/episodes', '/media/a', '/media/covers/a']) {
      expect((await ada.get(`${path}/${id}`)).body.status, `${path}/${id}`).toBe(404);
    }
    const piece = await ada.patch(`/api/uploads/resumable/${id}`, 'x', {
      'tus-resumable': '1.0.0',
      'upload-offset': '0',
      'content-type': 'application/offset+octet-stream',
    });
    expect(piece.status, id).toBe(404);
  }
});
