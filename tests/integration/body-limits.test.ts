import { expect, test } from 'vitest';
import { bodyOf } from '../support/api.ts';
import { prepareCall } from '../support/generated/calls.ts';
import { TABLE } from '../support/permissions/index.ts';
import { ROLES } from '../support/permissions/row.ts';
import { openStage } from '../support/permissions/stage.ts';

const PIECE = Buffer.alloc(64 * 1024, 'a');
const MULTIPART = 'multipart/form-data; boundary=b';

/** A body of no declared length, which ends only so that a missing limit fails the test. */
function longBody(start = '') {
  const taken = { bytes: 0 };
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(start)),
    pull(controller) {
      taken.bytes += PIECE.length;
      if (taken.bytes > 8 * 2 ** 20) controller.close();
      else controller.enqueue(PIECE);
    },
  });
  return { body, taken };
}

test.for(Object.keys(TABLE))('no call reads a body without a limit: %s', async (feature) => {
  const stage = await openStage({ isConfined: true });
  const { paths } = bodyOf(await stage.site.guest.get('/api/openapi.json'));
  const writes = TABLE[feature].filter(({ call }) => /^(POST|PATCH)/.test(call));

  for (const row of new Map(writes.map((each) => [each.call, each]).reverse()).values()) {
    const role = row.statuses[ROLES.indexOf('owner')] < 400 ? 'owner' : 'admin';
    const { sent, send } = await prepareCall(stage, row, role);
    const [method, path] = row.call.split(' ');
    const content = paths[path][method.toLowerCase()].requestBody?.content;
    const attempts = [{ 'content-type': 'application/json', ...sent.headers }];
    if (content) {
      // Files may be long. api/platform/http/body.test.ts sends one that never ends.
      const declared = content['multipart/form-data'] ? String(3 * 2 ** 30) : '';
      attempts.push({ 'content-type': MULTIPART, 'content-length': declared });
    }

    for (const headers of attempts) {
      const { body, taken } = longBody('--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n');
      const { status } = await send({ ...sent, headers, body });
      expect.soft(taken.bytes, row.call).toBeLessThan(2 * 2 ** 20);
      if (content) expect.soft(status, row.call).toBe(413);
    }
  }
});
