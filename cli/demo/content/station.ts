import { badPressings } from './programs/bad-pressings.ts';
import { harbourLights } from './programs/harbour-lights.ts';
import { machiNoOto } from './programs/machi-no-oto.ts';
import { slowOrbit } from './programs/slow-orbit.ts';
import { smallKitchen } from './programs/small-kitchen.ts';
import { transmitterShed } from './programs/transmitter-shed.ts';
import type { SampleProgram } from './types.ts';

export const SITE_NAME = 'Harbour Sample Radio';

/** The last paragraph of every program's description. */
export const SAMPLE_NOTICES: Record<SampleProgram['language'], string> = {
  en: 'This is a sample program with generated sound.',
  ja: 'これはサンプル番組です。音声は自動生成されています。',
};

/** Oldest first: lists show them in reverse. */
export const PROGRAMS = [
  transmitterShed,
  badPressings,
  machiNoOto,
  smallKitchen,
  slowOrbit,
  harbourLights,
];
