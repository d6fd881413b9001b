import { expect, test } from 'vitest';
import { setClock } from '../../../tests/support/api.ts';
import { eventually, listener, openRadio } from '../../../tests/support/live.ts';
import { mp3Stream } from '../../../tests/support/streams.ts';

test("a broadcast's listeners add up to hours, on the day that they listened", async () => {
  setClock('2026-03-10T23:59:58Z');
  const { site, port, owner, program, key, goLive } = await openRadio();
  const report = async () => {
    await site.analytics.flush();
    return (await owner.get(`/api/analytics/program/${program.id}/listeners?period=7d`)).body;
  };
  await goLive(key, mp3Stream({ seconds: 3 }));
  await listener(port, key.mount);
  await listener(port, key.mount);
  await eventually(async () => expect((await report()).headlines.live_peak.total).toBe(2));

  // Two listeners for 18 seconds make a hundredth of an hour.
  setClock('2026-03-11T00:00:16Z');
  await eventually(async () => expect((await report()).headlines.live_hours.total).toBe(0.01));
  expect(await report()).toMatchObject({
    headlines: {
      live_hours: { series: [0, 0, 0, 0, 0, 0, 0.01] },
      live_peak: { total: 2, series: [0, 0, 0, 0, 0, 2, 2] },
    },
    broadcasts: [{ peak_listeners: 2, listener_hours: 0.01 }],
  });
});
