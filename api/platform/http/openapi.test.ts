import { expect, test } from 'vitest';
import { openSite } from '../../../tests/support/api.ts';

async function openDocument() {
  const site = await openSite();
  const { body: document, text } = await site.guest.get('/api/openapi.json');
  const calls = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, ...operation })),
  );
  return { site, document, text, calls };
}

test('the document lists every route', async () => {
  const { site, calls } = await openDocument();
  const served = site.app.routes
    .filter(({ method, path }) => method !== 'ALL' && path !== '/api/openapi.json')
    // These are between the site's own processes, and no part of the contract.
    .filter(({ path }) => !path.startsWith('/api/internal/'))
    .map(({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, '{$1}')}`);
  const listed = calls.map(({ method, path }) => `${method.replace('head', 'get')} ${path}`);

  expect(listed).toContain('post /api/episodes/update');
  expect(listed.sort()).toEqual(served.sort());
});

test('a client can be generated from it: fields, files and references are all there', async () => {
  const { document, text } = await openDocument();
  const { content } = document.paths['/api/episodes'].post.requestBody;

  expect(document).toMatchObject({
    openapi: '3.1.0',
    servers: [{ url: 'https://radio.example.org' }],
  });
  expect(content['application/json'].schema).toMatchObject({
    required: ['title', 'program_id', 'upload_id'],
    properties: { title: { maxLength: 255 }, explicit: { type: 'boolean' } },
  });
  expect(content['multipart/form-data'].schema.properties.cover.format).toBe('binary');
  for (const [, name] of text.matchAll(/#\/components\/schemas\/(\w+)/g)) {
    expect(document.components.schemas).toHaveProperty(name);
  }
});

test('each call turns away those whom the document says it does', async () => {
  const { site, calls } = await openDocument();
  const callers = [
    site.guest,
    await site.member('grace', { verified: false }),
    await site.member(),
  ];
  const refusals = {
    'Open to anyone.': [],
    'For signed-in members.': [401],
    'For members with a confirmed e-mail address.': [401, 403],
    'For admins.': [401, 403, 403],
  };

  for (const { method, path, description } of calls) {
    if (path.startsWith('/api/admin/')) expect(description).toBe('For admins.');
    for (const [index, status] of refusals[description].entries()) {
      expect((await callers[index][method](path)).status, `${method} ${path}`).toBe(status);
    }
  }
});

test('commenting, uploading and publishing need a confirmed address', async () => {
  const site = await openSite();
  const newcomer = await site.member('grace', { verified: false });
  for (const path of [
    '/comments',
    '/posts',
    '/uploads',
    '/uploads/resumable',
    '/programs',
    '/programs/update',
    '/episodes',
    '/episodes/update',
    '/programs/any/stream-key',
    '/programs/any/studio',
    '/podcast-claims',
  ]) {
    const { status, text } = await newcomer.post(`/api${path}`);
    expect([path, status, text]).toEqual([path, 403, expect.stringMatching(/confirm/i)]);
  }
});
