// One file, since a store takes 15 seconds to start.
import { afterAll, beforeAll, describe } from 'vitest';
import { startSeaweed } from '../../support/seaweed.ts';
import { testDelivery } from './delivery.ts';
import { testStorage } from './storage.ts';
import { testUploads } from './uploads.ts';

let store;
beforeAll(async () => void (store = await startSeaweed()), 90_000);
afterAll(() => store?.stop());

describe('storage', () => testStorage(() => store));
describe('resumable uploads', () => testUploads(() => store));
describe('audio served by the store', () => testDelivery(() => store));
