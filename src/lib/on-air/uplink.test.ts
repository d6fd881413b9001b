import { setImmediate as settle } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ApiError } from '../api/error.ts';
import { openUplink } from './uplink.ts';

/** An uplink to a server that logs what it takes, and fails a call with a status when told to. */
async function connect() {
  const log = [];
  const failing = {};
  const events = [];
  let sessions = 0;
  const failIf = (call) => {
    if (call in failing) throw new ApiError(failing[call], { detail: 'Someone else is on air.' });
  };
  const calls = {
    async openSession() {
      failIf('open');
      return { id: `s${++sessions}` };
    },
    async sendAudio(id, offset, audio) {
      failIf(id);
      log.push(`${id} ${offset}+${audio.size}`);
      return { listeners: 3 };
    },
    endSession: async (id) => void log.push(`${id} ended`),
    announce: async (title) => void log.push(title),
  };
  const uplink = await openUplink(calls, 'Late Show', {
    onDelivered: (listeners) => events.push(listeners),
    onInterrupted: () => events.push('interrupted'),
    onRefused: (reason) => events.push(reason),
  });
  async function play(seconds) {
    for (let frame = 0; frame < seconds * 40; frame++) {
      uplink.add(new Uint8Array(400));
      await settle();
    }
  }
  return { uplink, play, log, failing, events };
}

test('audio that a drop held up follows it, and the end sends the rest', async () => {
  const { uplink, play, log, failing, events } = await connect();
  await play(0.5);
  failing.s1 = 0;
  await play(1);
  delete failing.s1;
  await play(0.75);
  expect(await uplink.end()).toBe(0);
  expect(log).toEqual(['s1 0+8000', 's1 8000+24000', 's1 32000+4000', 's1 ended']);
  expect(events).toEqual([3, 'interrupted', 'interrupted', 3, 3]);
});

test('after a long drop, a new session gets the last 30 seconds and the title', async () => {
  const { uplink, play, log, failing } = await connect();
  await play(0.5);
  await uplink.announce('First Song');
  failing.s1 = 502;
  await play(45);
  failing.s1 = 404;
  await play(0.5);
  expect(log[2]).toBe('s2 0+64000');
  expect(log.slice(-2)).toEqual(['s2 448000+32000', 'First Song']);
});

test('a refused return is final, and says how much was lost', async () => {
  const { uplink, play, log, failing, events } = await connect();
  await play(0.5);
  Object.assign(failing, { s1: 404, open: 409 });
  await play(2);
  expect(await uplink.end()).toBe(2);
  expect(events).toEqual([3, 'Someone else is on air.']);
  expect(log).toEqual(['s1 0+8000']);
});

test('a session whose opening was never heard of is waited out', async () => {
  const { play, log, failing } = await connect();
  await play(0.5);
  Object.assign(failing, { s1: 404, open: 0 });
  await play(0.5);
  failing.open = 409;
  await play(3);
  delete failing.open;
  await play(0.5);
  expect(log).toEqual(['s1 0+8000', 's2 0+64000']);
});
