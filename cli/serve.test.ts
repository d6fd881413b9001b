import { expect, test } from 'vitest';
import { parseConfig } from '../api/platform/config.ts';
import { chooseRoles } from './serve.ts';

const alone = parseConfig({});
const withApiUrl = parseConfig({ API_URL: 'http://127.0.0.1:4000' });

test('a process does everything, or with API_URL only the pages, unless told', () => {
  expect(chooseRoles(undefined, alone)).toEqual(['web', 'api', 'worker', 'live']);
  expect(chooseRoles(undefined, withApiUrl)).toEqual(['web']);
  expect(chooseRoles('worker, api,api', alone)).toEqual(['api', 'worker']);
});

test.each([
  ['api,wroker', '--role takes any of web, api, worker, live, joined by commas.'],
  ['', '--role takes any of web, api, worker, live, joined by commas.'],
  ['web,worker', 'The web role needs the api role beside it, or API_URL.'],
])('--role "%s" is refused with the reason', (asked, message) => {
  expect(() => chooseRoles(asked, alone)).toThrow(message);
});
